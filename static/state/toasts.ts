import { signal } from "@preact/signals";
import { messageOf } from "../../lib/text/words.ts";

export interface Toast {
  text: string;
  failed?: boolean;
  action?: { label: string; run(): void };
}

const LIFETIME_MS = 15_000;

export class Toasts {
  readonly all = signal<Toast[]>([]);

  show(toast: Toast): void {
    const { offers = [], notices = [] } = Object.groupBy(this.all.value, ({ action }) => action ? "offers" : "notices");
    // An offer such as Undo stays for its whole lifetime, however many messages follow.
    const kept = new Set([...offers, ...notices.filter(({ text }) => text !== toast.text).slice(-2)]);
    this.all.value = [...this.all.value.filter((each) => kept.has(each)), toast];
    setTimeout(() => this.dismiss(toast), LIFETIME_MS);
  }

  dismiss(toast: Toast): void {
    this.all.value = this.all.value.filter((each) => each !== toast);
  }

  /** Waits for something that the user set going, and says whether it worked. If not, they are told why. */
  attempt(task: Promise<unknown>): Promise<boolean> {
    return task.then(() => true, (error) => {
      this.show({ text: messageOf(error), failed: true });
      return false;
    });
  }
}
