/** The web app offers a WebSocket two protocols: this, and then its credential. */
export const SOCKET_PROTOCOL = "moot";
