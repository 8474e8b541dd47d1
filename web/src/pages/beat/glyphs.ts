/** Outlines on a grid of 24, for the map and for the page. */

const KEYWORDS: Record<string, string> = {
  flying: "M2 6L12 17L22 6M6 6L12 12L18 6",
  reach: "M12 21V4M5 11L12 4L19 11",
  "first strike": "M20 4L4 20M5 12L12 19",
  "double strike": "M20 4L4 20M4 4L20 20M3 14L10 21M21 14L14 21",
  deathtouch: "M5 15V9L9 4H15L19 9V15L15 16V21H9V16ZM9 11H10M14 11H15",
  trample: "M4 5L11 12L4 19M13 5L20 12L13 19",
  lifelink: "M12 20L3 11V7L7 4L12 8L17 4L21 7V11Z",
  vigilance: "M2 12L8 6H16L22 12L16 18H8ZM11 12H13",
  haste: "M14 2L6 13H18L10 22",
  defender: "M4 20V5H8V9H16V5H20V20Z",
  menace: "M3 5H21L17 20L13 5M11 5L7 20L3 5",
  indestructible: "M12 2L21 12L12 22L3 12Z",
  hexproof: "M12 3L20 7.5V16.5L12 21L4 16.5V7.5Z",
  ward: "M4 4H20V13L12 21L4 13Z",
};

export const glyphOf = (keyword: string): string | undefined => KEYWORDS[keyword];
