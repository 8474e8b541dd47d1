import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { Shapes } from "../../api/client";
import type { Command, Faces, Message, Play, Pulse, Told, View } from "./wire";

const RETRY_MILLISECONDS = [250, 500, 1000, 2000];
const DEAD_MILLISECONDS = 8000; // of silence while time runs: a lost network closes no socket
const LONGEST_GUESS = 1; // seconds for which time runs on with no word from the server

export interface Heard {
  view?: View;
  pulse?: Pulse;
  isConnected: boolean;
  /** Why the socket was closed for good. */
  farewell?: string;
  refusal?: { reason: string };
}

/** A socket to one seat, which is opened again whenever it drops. */
export class Line {
  private heard: Heard = { isConnected: false };
  private faces: Faces = {};
  private pulsedAt = 0;
  private socket?: WebSocket;
  private retry?: number;
  private failures = 0;
  private drafts = 0;
  private onDraft?: (reply: Shapes["DraftReply"]) => void;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly path: string) {}

  readonly read = () => this.heard;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** The match's tick as of now, with a fraction. */
  readonly tick = () => {
    const { pulse, isConnected } = this.heard;
    const seconds = Math.min((performance.now() - this.pulsedAt) / 1000, LONGEST_GUESS);
    return pulse ? pulse.tick + (isConnected ? seconds * pulse.rate : 0) : 0;
  };

  open() {
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + this.path);
    this.socket = socket;
    socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    socket.onclose = () => this.reopen();
  }

  close() {
    window.clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  send(message: Message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
    else this.refuse("there is no connection");
  }

  command(...commands: Command[]) {
    if (commands.length > 0) this.send({ kind: "commands", commands });
  }

  /** Asks what a play still needs. Only the latest request is answered. */
  draft(command: Play, then: (draft: Shapes["Drafted"] | null) => void) {
    this.onDraft = (reply) => {
      if (reply.reason) this.refuse(reply.reason);
      then(reply.draft);
    };
    this.send({ kind: "draft", number: ++this.drafts, command });
  }

  dropDraft() {
    this.onDraft = undefined;
  }

  refuse(reason: string) {
    this.change({ refusal: { reason } });
  }

  private reopen() {
    this.close();
    this.change({ isConnected: false });
    if (this.heard.farewell) return;
    const wait = RETRY_MILLISECONDS[this.failures++] ?? RETRY_MILLISECONDS.at(-1);
    this.retry = window.setTimeout(() => this.open(), wait);
  }

  private hear(told: Told) {
    if (told.kind === "update") {
      this.failures = 0;
      window.clearTimeout(this.retry);
      if (told.pulse.rate) this.retry = window.setTimeout(() => this.reopen(), DEAD_MILLISECONDS);
      this.pulsedAt = performance.now();
      const view = told.view && { ...told.view, faces: Object.assign(this.faces, told.view.faces) };
      this.change({ isConnected: true, pulse: told.pulse, view: view ?? this.heard.view });
    } else if (told.kind === "draft") {
      Object.assign(this.faces, told.draft?.faces);
      if (told.number === this.drafts) this.onDraft?.(told);
    } else if (told.kind === "refused") this.refuse(told.reason);
    else this.change({ farewell: told.reason });
  }

  private change(news: Partial<Heard>) {
    this.heard = { ...this.heard, ...news };
    for (const listener of this.listeners) listener();
  }
}

export function useLine(path: string) {
  const line = useMemo(() => new Line(path), [path]);
  useEffect(() => {
    line.open();
    return () => line.close();
  }, [line]);
  return [line, useSyncExternalStore(line.subscribe, line.read)] as const;
}

/** The whole tick, looked at ten times a second. */
export function useTick(line: Line) {
  const [tick, setTick] = useState(() => Math.floor(line.tick()));
  useEffect(() => {
    const timer = window.setInterval(() => setTick(Math.floor(line.tick())), 100);
    return () => window.clearInterval(timer);
  }, [line]);
  return tick;
}
