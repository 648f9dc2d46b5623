import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { useApp } from "../state/app.ts";

const Scope = createContext("");

/** Sets the folds inside it apart from those of the same name elsewhere. */
export function FoldScope({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return <Scope.Provider value={`${useContext(Scope)}\n${name}`}>{children}</Scope.Provider>;
}

/** How far the user has unfolded something, if they have touched it. It outlives the component. */
export function useUnfolded(name: string): [amount: number | undefined, set: (amount: number) => void] {
  const { unfolded } = useApp();
  const key = `${useContext(Scope)}\n${name}`;
  function set(amount: number): void {
    unfolded.value = new Map(unfolded.peek()).set(key, amount);
  }
  return [unfolded.value.get(key), set];
}

/** The same for what is either open or closed. */
export function useFold(name: string, openAtFirst: boolean): [open: boolean, toggle: () => void] {
  const [amount, set] = useUnfolded(name);
  const open = amount === undefined ? openAtFirst : amount > 0;
  return [open, () => set(open ? 0 : 1)];
}
