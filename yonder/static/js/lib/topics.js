// Listens to a topic, such as a study. Frames can be lost, so it also asks for a fresh look now and then.

/** @import { TopicFrame } from "../types/study.js" */

const RECONNECT = 2000;
const CHECK_EVERY = 20_000;

/**
 * @param {string} topic
 * @param {{ onFrame: (frame: TopicFrame) => void, onRevalidate: () => void }} handlers
 */
export function followTopic(topic, { onFrame, onRevalidate }) {
  function connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${topic}/`);
    socket.onopen = onRevalidate;
    socket.onmessage = ({ data }) => onFrame(JSON.parse(data));
    socket.onclose = () => setTimeout(connect, RECONNECT * (1 + Math.random()));
  }
  connect();
  setInterval(() => document.hidden || onRevalidate(), CHECK_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || onRevalidate());
}
