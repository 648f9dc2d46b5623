/** The most that is accepted from the page, Claude or an outside sender. Text is counted in characters. */
export const LIMITS = {
  comment: 100_000,
  reply: 200_000,
  panelText: 200_000,
  panelBytes: 4_000_000,
  citationsPerPanel: 2_000,
  depth: 10,
  socketMessage: 2_000_000,
  outsideBytes: 1_000_000,
  outsidePerMinute: 10,
} as const;
