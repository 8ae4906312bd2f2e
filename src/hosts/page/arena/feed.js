// A WebSocket over which the arena sends a room after every change. The socket reconnects by itself.

/** @import {Room} from "../types.js" */

/** The ms of silence after which the socket is taken for dead. The arena says something more often than this. */
const LONGEST_SILENCE = 40_000;
const PAUSES = [200, 500, 1000, 2000, 4000];

export class Feed {
  #key;
  #receive;
  #report;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {number | undefined} */
  #timer;
  #failures = 0;
  #listening = new AbortController();

  /**
   * @param {string} key
   * @param {(room: Room | undefined) => void} receive It gets no room if the arena has refused the key.
   * @param {() => void} report Called after each failure, as `isDown` may have changed.
   */
  constructor(key, receive, report) {
    this.#key = key;
    this.#receive = receive;
    this.#report = report;
    // A socket that has slept with its phone may be dead without knowing it.
    const wake = () => document.hidden || this.connect();
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    this.connect();
  }

  /** Whether the connection has failed repeatedly. A single failure is not worth telling the person. */
  get isDown() {
    return this.#failures > 1;
  }

  connect() {
    this.#hangUp();
    const socket = new WebSocket(new URL("live", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(this.#key);
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }) => {
      this.#expectMore();
      if (!data) return;
      const room = JSON.parse(data);
      if ("error" in room) return this.#receive(undefined);
      this.#failures = 0;
      this.#receive(room);
    };
    this.#socket = socket;
    this.#expectMore();
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), LONGEST_SILENCE);
  }

  #retry() {
    this.#hangUp();
    this.#timer = setTimeout(() => this.connect(), PAUSES[Math.min(this.#failures++, PAUSES.length - 1)]);
    this.#report();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
  }

  close() {
    this.#listening.abort();
    this.#hangUp();
  }
}
