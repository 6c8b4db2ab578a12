// Hears that notes or a study have changed. News can be lost, so it also reports a change now and then.

const RECONNECT = 2000;
const CHECK_EVERY = 20_000;

export function followNews(topic, { onFrame, onDoubt }) {
  function connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${topic}/`);
    socket.onopen = onDoubt;
    socket.onmessage = ({ data }) => onFrame(JSON.parse(data));
    socket.onclose = () => setTimeout(connect, RECONNECT * (1 + Math.random()));
  }
  connect();
  setInterval(() => document.hidden || onDoubt(), CHECK_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || onDoubt());
}
