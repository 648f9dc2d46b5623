const NAMES = [
  "canvas",
  "surface",
  "sunken",
  "text",
  "muted",
  "border",
  "edge",
  "connection",
  "connection-soft",
  "claude",
  "accent",
  "accent-soft",
  "on-accent",
  "ok",
  "warn",
  "bad",
  "heat-low",
  "heat-high",
  "font",
  "family-0",
  "family-1",
  "family-2",
  "family-3",
  "family-4",
] as const;

/** The theme's CSS variables, for what is drawn on a canvas. */
export type Palette = (name: typeof NAMES[number]) => string;

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const values = new Map(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
  return (name) => values.get(name) ?? "";
}

export function familyColour(palette: Palette, place: number): string {
  const families = ["family-0", "family-1", "family-2", "family-3", "family-4"] as const;
  return palette(families[place % families.length]);
}
