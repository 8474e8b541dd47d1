import type { Shapes } from "../../api/client";

export type View = Shapes["SeatView"];
export type Faces = View["faces"];
export type Face = Shapes["CardFace"];
export type Permanent = Shapes["Permanent"];
export type Offer = Shapes["Offer"];
export type Prompt = Shapes["Prompt"];
export type Pulse = Shapes["Pulse"];
export type Told = Shapes["Update"] | Shapes["DraftReply"] | Shapes["Rebuff"];

export interface Play {
  kind: "play";
  card: number;
  verb: string;
  way: number;
  hex?: number;
  answers: number[];
  auto_pay: boolean;
}

export type Command =
  | Play
  | { kind: "move"; unit: number; hex: number }
  | { kind: "attack"; unit: number; target: number }
  | { kind: "hold"; unit: number }
  | { kind: "block"; unit: number; target?: number }
  | { kind: "answer"; question: number; option: number }
  | { kind: "concede" };

export type Message =
  | { kind: "commands"; commands: Command[] }
  | { kind: "draft"; number: number; command: Play }
  | { kind: "ready" | "pause" | "resume" | "next_lesson" | "end_guide" }
  | { kind: "pace"; pace: number }
  | { kind: "seek"; tick: number }
  | { kind: "look"; seat: number };
