// What the server says of the class, and what the teacher can have it do. See src/server/class/teacher.rs.
import { Refusal, tr } from "../../page";
import { Gone, type InBothLanguages, post } from "../../served/server";
import type { Activity, Outline, Projected, SharedVariant, TournamentOutline } from "../messages";

export interface Pupil {
  id: string;
  name: string;
  code: string;
  /** When they asked for help, in seconds since 1970. */
  asked: number | null;
  is_here: boolean;
  has_feedback: boolean;
  /** It changes with each of their saves. */
  saves: number;
  activity: Activity;
}

export interface ClassState {
  title: InBothLanguages;
  exercises: { title: InBothLanguages; file: string }[];
  folder: string;
  /** For pupils, the likeliest first. */
  addresses: string[];
  projector: string;
  /** Whether new pupils may join. */
  is_open: boolean;
  pupils: Pupil[];
  projected: Outline | null;
  shared: Outline | null;
  tournament: TournamentOutline | null;
}

/** Draws itself again from each new state, for as long as it is open. */
export interface View {
  readonly element: HTMLElement;
  draw(state: ClassState): void;
}

type Posted<Contents> = { label: string; contents: Contents } | null;

type Order =
  | "renew_class_code"
  | "take_back"
  | { give_back: { name: string; page: string } }
  | { admit: boolean }
  | { add: string }
  | { rename: { pupil: string; name: string } }
  | { remove: string }
  | { renew_code: string }
  | { helped: string }
  | { project: Posted<Projected> }
  | { share: Posted<SharedVariant> }
  | { tournament: { game: string; with_built_in: boolean } };

export function needsTheServer(error: unknown): never {
  throw error instanceof Gone ? new Refusal(tr("Le moteur ne répond pas.", "The engine does not answer.")) : error;
}

export function order(wish: Order): Promise<void> {
  return post("order", JSON.stringify(wish)).catch(needsTheServer);
}
