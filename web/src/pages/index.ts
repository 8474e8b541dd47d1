import { type ComponentType, lazy } from "react";
import type { IconName } from "../ui/Icon";

export interface Section {
  path: string;
  title: string;
  icon: IconName;
  /** It is shown for `path` and all below it, and routes those itself. */
  Pages: ComponentType;
  /** Paths below this are shown alone, to those who have no token. */
  guestPath?: string;
}

export const SECTIONS: Section[] = [
  { path: "/decks", title: "Decks", icon: "decks", Pages: lazy(() => import("./decks")) },
  { path: "/cards", title: "Cards", icon: "search", Pages: lazy(() => import("./cards")) },
  { path: "/goldfish", title: "Goldfish", icon: "fish", Pages: lazy(() => import("./goldfish")) },
  { path: "/matches", title: "Matches", icon: "grid", Pages: lazy(() => import("./matches")) },
  { path: "/games", title: "Games", icon: "play", Pages: lazy(() => import("./games")) },
  { path: "/coverage", title: "Coverage", icon: "shield", Pages: lazy(() => import("./coverage")) },
  {
    path: "/beat",
    title: "War Beat",
    icon: "hex",
    Pages: lazy(() => import("./beat")),
    guestPath: "/beat/play/",
  },
  {
    path: "/riftbound",
    title: "Riftbound",
    icon: "chain",
    Pages: lazy(() => import("./riftbound")),
  },
];
