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
    this.all.value = [...this.all.value.filter(({ text }) => text !== toast.text).slice(-2), toast];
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
