// Members know each other by their seats' letters.

export const seatId = (position: number): string => String.fromCharCode(65 + position);

export const alias = (id: string): string => `Member ${id}`;
