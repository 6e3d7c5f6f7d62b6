// The editors' style sheets, in the order in which they apply.
import code from "./code/code.css";
import controls from "./controls.css";
import desk from "./desk.css";
import panels from "./panels.css";

export const editorStyles = controls + desk + panels + code;
