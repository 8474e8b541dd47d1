const PATHS = {
  back: "M14.5 6l-6 6 6 6",
  chain: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  close: "M6 6l12 12M18 6L6 18",
  decks: "M9 7h10v14H9zM5 17V3h10",
  dice: "M4 4h16v16H4zM8.5 8.5v.1M15.5 15.5v.1M12 12v.1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  earlier: "M12 6l-6 6 6 6M18 6l-6 6 6 6",
  fish: "M3 8l4 4-4 4zM7 12c3-6.5 10-6.5 14 0-4 6.5-11 6.5-14 0zM16.5 11v.1",
  forward: "M9.5 6l6 6-6 6",
  grid: "M4 4h16v16H4zM4 12h16M12 4v16",
  hex: "M12 3l8 4.5v9L12 21l-8-4.5v-9z",
  later: "M12 6l6 6-6 6M6 6l6 6-6 6",
  minus: "M6 12h12",
  play: "M7 4.5v15L19 12z",
  plus: "M6 12h12M12 6v12",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  shield: "M12 3l7.5 3v6c0 4.5-3.5 7.5-7.5 9-4-1.5-7.5-4.5-7.5-9V6zM9 12l2.2 2.2L15 10",
  trash: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 17 }: { name: IconName; size?: number }) {
  return (
    <svg className="icon" viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

type Props = { icon: IconName; label: string } & React.ComponentProps<"button">;

export function IconButton({ icon, label, ...rest }: Props) {
  return (
    <button type="button" className="quiet" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
