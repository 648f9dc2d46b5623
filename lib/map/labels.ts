/** Where each word of a name but the first starts. */
const WORD_START = /(?<=[a-z\d])(?=[A-Z])|(?<=[-_/ ])/g;
const SHORTEST_HEAD = 3;
/** Labels that agree in this many first characters are told apart by their ends. */
const SHARED_START = 10;

/** The ends of a label that a cut may keep, best first. An empty one cuts the label at its end. */
function tailsOf(label: string, others: string[]): string[] {
  const [amount] = / \+\d+$/.exec(label) ?? [];
  if (amount) return [amount];
  const tails = [...label.matchAll(WORD_START)].map(({ index }) => label.slice(index));
  const own = tails.filter((tail) => !others.some((other) => other.endsWith(tail)));
  const sharesStart = others.some((other) => other.startsWith(label.slice(0, SHARED_START)));
  return [...sharesStart ? own : [], "", ...tails];
}

/** The label if it fits. Otherwise it is cut at its end, or in its middle where the end is what sets it apart. */
export function fitLabel(label: string, all: string[], fits: (text: string) => boolean): string {
  if (fits(label)) return label;
  const others = all.filter((other) => other !== label);
  const cuts = tailsOf(label, others).flatMap((tail) => {
    let head = label.slice(0, label.length - tail.length);
    while (head.length >= SHORTEST_HEAD && !fits(`${head}…${tail}`)) head = head.slice(0, -1);
    const alike = others.filter((other) => other.startsWith(head) && other.endsWith(tail)).length;
    return head.length < SHORTEST_HEAD ? [] : [{ text: `${head.toWellFormed().replace(/\.$/, "")}…${tail}`, alike }];
  });
  return cuts.sort((a, b) => a.alike - b.alike)[0]?.text ?? label;
}
