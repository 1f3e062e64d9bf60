export interface ChartBar {
  name: string;
  amount: number;
  words: string;
  /** More was spent than is known, so the bar has an open end. */
  open?: boolean;
}

/** The share of the width that is kept for an open end. */
const OPEN_END = 10;

interface Props {
  title: string;
  bars: ChartBar[];
  /** Amounts are shares of the whole track. Otherwise the largest sets the scale. */
  share?: boolean;
}

/** A table whose rows have bars, so that every value is there as text too. */
export function BarChart({ title, bars, share }: Props) {
  const most = Math.max(...bars.map(({ amount }) => amount));
  return (
    <div class="chart card" role="group" aria-label={title} tabIndex={0}>
      <table>
        <caption>{title}</caption>
        <tbody>
          {bars.map(({ name, amount, words, open }) => {
            const width = share ? 100 * amount : most && (100 - OPEN_END) * amount / most;
            return (
              <tr key={name}>
                <th scope="row" dir="auto">{name}</th>
                <td>
                  {words}
                  <svg aria-hidden="true">
                    <rect class="track" width="100%" height="100%" />
                    <rect class="known" width={`${width}%`} height="100%" />
                    {open && (
                      <line x1={`${width}%`} x2={`${width + OPEN_END}%`} y1="50%" y2="50%" />
                    )}
                  </svg>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
