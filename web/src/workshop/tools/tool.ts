// What the drawer under the game needs of each of its tools.

export interface Tool {
  readonly element: HTMLElement;
  /** Called when it comes into sight, and when it leaves it. */
  show(isShown: boolean): void;
  /** Called by the tool with a word to put beside its name, which may be empty. */
  onBadge: (text: string, kind?: "good" | "bad") => void;
}
