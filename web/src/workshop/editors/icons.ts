// The editors' icons: strokes on a square of 20.

const ICONS = {
  pencil: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
  eraser: "M8 17l-5-5 9-9 6 6-8 8zM7 8l6 6M8 17h9",
  fill: "M8 2l7 7-6 7-7-6 6-6M2.5 10H14M17 13c-2 3-1 4 0 4s2-1 0-4",
  line: "M4 16L16 4",
  rectangle: "M3 5h14v10H3z",
  ellipse: "M2.5 10a7.5 6 0 1 0 15 0a7.5 6 0 1 0-15 0",
  picker: "M3 17l1-3 7-7 2 2-7 7zM10 5l5 5M12 6l2-2.5a1.8 1.8 0 0 1 2.5 2.5L14 8",
  select: "M3 6V3h3M9 3h2M14 3h3v3M17 9v2M17 14v3h-3M11 17H9M6 17H3v-3M3 11V9",
  hand: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  cut: "M6 3l7 10M14 3L7 13M3.5 15a2 2 0 1 0 4 0a2 2 0 1 0-4 0M12.5 15a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  paste: "M7 4H4v14h12V4h-3M7 2h6v4H7z",
  flipX: "M10 2v16M7 5v10H2zM13 5v10h5z",
  flipY: "M2 10h16M5 7h10V2zM5 13h10v5z",
  turn: "M16 7a6.5 6.5 0 1 0 .5 4M16 3v4h-4",
  trash: "M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12M8.5 8v6M11.5 8v6",
  left: "M12 4l-6 6 6 6",
  right: "M8 4l6 6-6 6",
  up: "M4 12l6-6 6 6",
  down: "M4 8l6 6 6-6",
  play: "M6 3.5v13L17 10z",
  stop: "M5 5h10v10H5z",
  onion: "M2 10a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12.5 5a5 5 0 0 1 0 10M18 7.5v5",
  eye: "M2 10c4-7 12-7 16 0c-4 7-12 7-16 0M8 10a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  closedEye: "M2 8c4 6 12 6 16 0M5 11l-2 3M10 13v3M15 11l2 3",
  code: "M7 5l-5 5 5 5M13 5l5 5-5 5",
  addTiles: "M10 15H2V3h12v7M8 3v12M2 9h12M15 12v7M11.5 15.5h7",
  addFlag: "M3 18V2M3 3h11l-3 3.5 3 3.5H3M15 12v7M11.5 15.5h7",
  rename: "M2 15l4-10 4 10M3.5 12h5M15 3v14M13 3h4M13 17h4",
  drag: "M2 10h16M5 7l-3 3 3 3M15 7l3 3-3 3",
  flag: "M5 18V3M5 4h11l-3 3.5 3 3.5H5",
  tiles: "M3 3h14v14H3zM10 3v14M3 10h14",
  picture: "M3 4h14v12H3zM3 14l5-5 4 4 2-2 3 3",
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const NAMESPACE = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(NAMESPACE, "svg");
  const path = document.createElementNS(NAMESPACE, "path");
  picture.setAttribute("viewBox", "0 0 20 20");
  picture.setAttribute("class", "ed-icon");
  picture.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  picture.append(path);
  return picture;
}
