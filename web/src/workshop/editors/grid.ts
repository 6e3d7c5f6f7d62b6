// A rectangle of cells, and the shapes that can be drawn on it. A cell is a sprite's pixel or a map's letter; 0 is empty.

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** The box that has these two cells at opposite corners. */
export function boxBetween(a: Point, b: Point): Box {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    height: Math.abs(a.y - b.y) + 1,
  };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export class Grid {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly cells = new Uint32Array(width * height),
  ) {}

  get box(): Box {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  #has(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** All that is outside is empty. */
  get(x: number, y: number): number {
    return this.#has(x, y) ? (this.cells[y * this.width + x] ?? 0) : 0;
  }

  /** Does nothing outside. */
  set(x: number, y: number, value: number): void {
    if (this.#has(x, y)) this.cells[y * this.width + x] = value;
  }

  copy(): Grid {
    return new Grid(this.width, this.height, this.cells.slice());
  }

  equals(other: Grid): boolean {
    const isSameSize = this.width === other.width && this.height === other.height;
    return isSameSize && this.cells.every((cell, index) => cell === other.cells[index]);
  }

  static from(width: number, height: number, cellAt: (x: number, y: number) => number): Grid {
    const grid = new Grid(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) grid.cells[y * width + x] = cellAt(x, y);
    }
    return grid;
  }

  /** The box may reach outside, which is how a grid is enlarged. */
  crop(box: Box): Grid {
    return Grid.from(box.width, box.height, (x, y) => this.get(box.x + x, box.y + y));
  }

  /** Each cell takes the value of the nearest. */
  stretch(width: number, height: number): Grid {
    const nearest = (place: number, from: number, to: number) => Math.floor(((place + 0.5) * from) / to);
    return Grid.from(width, height, (x, y) => this.get(nearest(x, this.width, width), nearest(y, this.height, height)));
  }

  flip(axis: "x" | "y"): Grid {
    const { width, height } = this;
    return Grid.from(width, height, (x, y) =>
      axis === "x" ? this.get(width - 1 - x, y) : this.get(x, height - 1 - y),
    );
  }

  /** A quarter turn, clockwise. */
  turn(): Grid {
    return Grid.from(this.height, this.width, (x, y) => this.get(y, this.height - 1 - x));
  }

  /** The empty cells of `piece` leave what is under them. */
  stamp(piece: Grid, at: Point): void {
    for (let y = 0; y < piece.height; y++) {
      for (let x = 0; x < piece.width; x++) {
        const cell = piece.get(x, y);
        if (cell !== 0) this.set(at.x + x, at.y + y, cell);
      }
    }
  }

  line(from: Point, to: Point, value: number, thickness = 1): void {
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
    const back = Math.floor((thickness - 1) / 2);
    for (let step = 0; step <= steps; step++) {
      const x = Math.round(from.x + ((to.x - from.x) * step) / steps) - back;
      const y = Math.round(from.y + ((to.y - from.y) * step) / steps) - back;
      this.rectangle({ x, y, width: thickness, height: thickness }, value, true);
    }
  }

  rectangle(box: Box, value: number, isFilled: boolean): void {
    this.#shape(box, value, isFilled, (x, y) => contains(box, { x, y }));
  }

  ellipse(box: Box, value: number, isFilled: boolean): void {
    // A radius a little short of the box keeps the corners off a circle of three cells.
    const share = (place: number, start: number, size: number) => (place + 0.5 - start - size / 2) / (size / 2 - 0.1);
    const isInside = (x: number, y: number) => {
      const across = share(x, box.x, box.width);
      const down = share(y, box.y, box.height);
      // The middle row and column always reach the box, however flat it is.
      const isOnAxis = Math.abs(x + 0.5 - box.x - box.width / 2) < 1 || Math.abs(y + 0.5 - box.y - box.height / 2) < 1;
      return contains(box, { x, y }) && (isOnAxis || across ** 2 + down ** 2 <= 1);
    };
    this.#shape(box, value, isFilled, isInside);
  }

  /** An outline is the cells of the shape that have a neighbour outside it. */
  #shape(box: Box, value: number, isFilled: boolean, isInside: (x: number, y: number) => boolean): void {
    const right = Math.min(box.x + box.width, this.width);
    const bottom = Math.min(box.y + box.height, this.height);
    const isDeep = (x: number, y: number) =>
      isInside(x - 1, y) && isInside(x + 1, y) && isInside(x, y - 1) && isInside(x, y + 1);
    for (let y = Math.max(box.y, 0); y < bottom; y++) {
      for (let x = Math.max(box.x, 0); x < right; x++) {
        if (isInside(x, y) && (isFilled || !isDeep(x, y))) this.set(x, y, value);
      }
    }
  }

  /** Replaces the cells that are like this one and joined to it by their sides. */
  flood(start: Point, value: number): void {
    const old = this.get(start.x, start.y);
    if (old === value) return;
    const waiting = [start];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { x, y } = next;
      if (!this.#has(x, y) || this.get(x, y) !== old) continue;
      this.set(x, y, value);
      waiting.push({ x: x - 1, y }, { x: x + 1, y }, { x, y: y - 1 }, { x, y: y + 1 });
    }
  }
}
