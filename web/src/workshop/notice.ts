// A message that comes with something to do about it.
import { button, tell } from "../page";

export function offer(message: string, label: string, action: () => void): void {
  tell(message);
  const notice = document.getElementById("notice");
  const accept = () => {
    notice?.remove();
    action();
  };
  notice?.classList.add("offer");
  notice?.lastElementChild?.before(button(label, accept, "main"));
}

/** An offer is about the project that was open, and is out of place in the next. */
export function withdrawOffer(): void {
  document.querySelector("#notice.offer")?.remove();
}
