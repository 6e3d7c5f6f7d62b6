---@meta
-- Written from the declarations in src/api by `UPDATE=1 cargo test`.

---@class gfxlib
gfx = {}

--- Fills the whole window; a see-through colour dims it. Each step starts black.
---@param color? Color
function gfx.clear(color) end

--- Draws a disc, or with `outline` a ring of that thickness inside its rim. With `gradient`, its colour turns into that one from the centre to the rim.
---@param x number
---@param y number
---@param radius number
---@param color? Color
---@param options? { outline?: number, gradient?: Color }
function gfx.circle(x, y, radius, color, options) end

--- Draws a rectangle from its top left corner. `radius` rounds the corners. With `gradient`, its colour turns into that one on the way down, or in another `direction`.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? Color
---@param options? { outline?: number, radius?: number, gradient?: Color, direction?: "down"|"right" }
function gfx.rect(x, y, width, height, color, options) end

--- Draws an ellipse from its centre and its two radii.
---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@param color? Color
---@param options? { outline?: number }
function gfx.ellipse(x, y, radius_x, radius_y, color, options) end

--- Draws a slice of a disc, or with `outline` only its curved band. Angles are in radians, clockwise from the right.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param color? Color
---@param options? { outline?: number }
function gfx.arc(x, y, radius, from, to, color, options) end

--- Draws a line with round ends, 1 wide unless told otherwise.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color? Color
---@param options? { width?: number }
function gfx.line(x1, y1, x2, y2, color, options) end

--- Draws a polygon, convex or not, from a list of points or of their coordinates.
---@param points Point[]|number[]
---@param color? Color
---@param options? { outline?: number }
function gfx.polygon(points, color, options) end

--- Writes a text, at size 20 unless told otherwise. With `width` it wraps, and aligns between `x` and `x + width`; without, it aligns on `x`. `font` is `"sans"`, `"bold"`, `"mono"`, `"pixel"`, or a TTF or OTF file. Emoji are drawn in colour.
---@param text Text
---@param x number
---@param y number
---@param color? Color
---@param options? { size?: number, align?: "left"|"center"|"right", valign?: "top"|"middle"|"bottom", width?: number, font?: string }
function gfx.text(text, x, y, color, options) end

--- The width and height that `gfx.text` would take with these options.
---@param text Text
---@param options? { size?: number, align?: "left"|"center"|"right", valign?: "top"|"middle"|"bottom", width?: number, font?: string }
---@return number, number
function gfx.measure(text, options) end

--- The width and height of the window, in the game's coordinates. Within `canvas:paint`, those of the canvas.
---@return integer, integer
function gfx.size() end

--- Where a point of the window, such as the mouse, is within the current `gfx.transform`.
---@param x number
---@param y number
---@return number, number
function gfx.to_local(x, y) end

--- A colour from its red, green, blue and opacity, each from 0 to 255.
---@param red number
---@param green number
---@param blue number
---@param alpha? number
---@return Color
function gfx.rgb(red, green, blue, alpha) end

--- A colour made see-through: 0 is invisible, 1 leaves it as it is.
---@param color Color
---@param opacity number
---@return Color
function gfx.fade(color, opacity) end

--- A colour between two others: 0 is the first, 1 the second.
---@param first Color
---@param second Color
---@param share number
---@return Color
function gfx.mix(first, second, share) end

--- Draws a PNG, JPEG, GIF, WebP, BMP or Aseprite file, or a canvas, from its top left corner, or its middle if `centered`. Given one of `width` and `height`, it keeps its proportions. `angle` turns it about its middle, and `color` tints it. `source` is the part to draw. With `columns` and `rows` it is a sheet, of which `frame` is drawn, counted from 1; `margin` is the border around a sheet, and `spacing` the gap between its frames. An animated file plays by itself, or shows its `frame`, or what it has at `time` seconds; `animation` is a tag of an Aseprite file. `pixel_art` keeps pixels square; `window.pixel_art` in the config does that for every image.
---@param path string|Canvas
---@param x number
---@param y number
---@param options? { width?: number, height?: number, scale?: number, angle?: number, centered?: boolean, flip_x?: boolean, flip_y?: boolean, columns?: integer, rows?: integer, frame?: integer, color?: Color, opacity?: number, pixel_art?: boolean, source?: { x: integer, y: integer, width: integer, height: integer }, margin?: integer, spacing?: integer, animation?: string, time?: number }
function gfx.image(path, x, y, options) end

--- The width and height of an image file, in pixels.
---@param path string|Canvas
---@return integer, integer
function gfx.image_size(path) end

--- The seconds that an animated file takes to play once, or one `animation` of it. A still image takes 0.
---@param path string|Canvas
---@param animation? string
---@return number
function gfx.image_duration(path, animation) end

---@class inputlib
input = {}

--- Whether a key is held. `"w"` is the key marked W; `"key_w"` is the one at W's place on a QWERTY keyboard.
---@param key string
---@return boolean
function input.down(key) end

--- Whether a key went down during this step.
---@param key string
---@return boolean
function input.pressed(key) end

--- -1 while the first key is held, 1 while the second is, and 0 for neither or both.
---@param negative string
---@param positive string
---@return integer
function input.axis(negative, positive) end

--- Where the mouse is.
---@return number, number
function input.mouse() end

--- Whether a mouse button is held; the left one unless told otherwise.
---@param button? "left"|"right"|"middle"
---@return boolean
function input.mouse_down(button) end

--- Whether a mouse button went down during this step.
---@param button? "left"|"right"|"middle"
---@return boolean
function input.mouse_pressed(button) end

--- Hides the mouse's cursor over the game, or shows it again, when given a value. Returns whether it shows.
---@param shown? boolean
---@return boolean
function input.cursor(shown) end

--- The fingers on the screen, each with its `x`, `y` and `id`. `pressed` is true in the step where it lands. The first finger is also the mouse.
---@return Touch[]
function input.touches() end

---@class geomlib
geom = {}

--- Whether a point is in a shape or on its border.
---@param shape Point|Circle|Rect
---@param x number
---@param y number
---@return boolean
function geom.contains(shape, x, y) end

--- The distance between two points, circles or rectangles; negative when they overlap.
---@param a Point|Circle|Rect
---@param b Point|Circle|Rect
---@return number
function geom.gap(a, b) end

--- Whether two shapes overlap by more than 1e-9. Tangent shapes do not.
---@param a Point|Circle|Rect
---@param b Point|Circle|Rect
---@return boolean
function geom.overlaps(a, b) end

--- Whether a shape lies wholly in a rectangle. It may touch the sides.
---@param shape Point|Circle|Rect
---@param rect Rect
---@return boolean
function geom.inside(shape, rect) end

--- The distance from a shape to the nearest side of a rectangle around it; negative when it sticks out.
---@param shape Point|Circle|Rect
---@param rect Rect
---@return number
function geom.margin(shape, rect) end

--- The list of the points where two rims meet: none, one or two.
---@param a Circle
---@param b Circle
---@return Point[]
function geom.intersections(a, b) end

--- Where a segment first enters a shape, or nil. A hit has `x`, `y`, `distance`, and the surface's `normal`.
---@param from Point
---@param to Point
---@param shape Point|Circle|Rect
---@return Hit?
function geom.segment(from, to, shape) end

--- Where a ray first enters a shape, or nil. It goes on for ever, the way that `direction` points.
---@param from Point
---@param direction Point
---@param shape Point|Circle|Rect
---@return Hit?
function geom.ray(from, direction, shape) end

--- Where a circle or a rectangle that moves by `dx`, `dy` first meets an obstacle, however fast, or nil.
---@param shape Point|Circle|Rect
---@param dx number
---@param dy number
---@param obstacle Point|Circle|Rect
---@return Hit?
function geom.sweep(shape, dx, dy, obstacle) end

--- The point where the segment from `a` to `b` crosses that from `c` to `d`, or nil.
---@param a Point
---@param b Point
---@param c Point
---@param d Point
---@return Point?
function geom.crossing(a, b, c, d) end

--- Two tangent circles that fill a diameter of a circle, the first centred on the point.
---@param circle Circle
---@param x number
---@param y number
---@return Circle, Circle
function geom.split(circle, x, y) end

--- The pairs of circles that are at most `distance` apart, or that touch, each as two positions in the list. It takes far less time than trying every pair.
---@param circles Circle[]
---@param distance? number
---@return integer[][]
function geom.pairs(circles, distance) end

--- The exact area that a list of circles covers, overlaps counted once.
---@param circles Circle[]
---@return number
function geom.union_area(circles) end

---@class fileslib
files = {}

--- The text of a file of the project.
---@param path string
---@return string
function files.read(path) end

--- The list of a file's lines. The list changes when the file is saved.
---@param path string
---@return string[]
function files.lines(path) end

--- What a YAML file holds. A table changes when the file is saved.
---@param path string
---@return any
function files.yaml(path) end

--- A level file, checked against the level format.
---@param path string
---@return Level
function files.level(path) end

--- Writes `levels/NAME.yaml` in the project, replacing any such file, and returns that path.
---@param name string
---@param level table
---@return string
function files.save_level(name, level) end

--- Deletes the project's `levels/NAME.yaml`, if there is one.
---@param name string
function files.delete_level(name) end

--- Whether the project, or the engine, has this file.
---@param path string
---@return boolean
function files.exists(path) end

--- The names of the files in a folder, in order, the built-in ones among them.
---@param folder? string
---@return string[]
function files.list(folder) end

---@class storelib
store = {}

--- Stores plain data under a name. On any failure it raises an error, and the old value stays.
---@param name string
---@param value any
function store.save(name, value) end

--- The value stored under a name, or `nil`. A damaged or newer file raises an error.
---@param name string
---@return any
function store.load(name) end

--- The names of the stored values, in order.
---@return string[]
function store.list() end

--- Deletes a stored value, if there is one.
---@param name string
function store.delete(name) end

---@class textlib
text = {}

--- The number of characters.
---@param s string
---@return integer
function text.len(s) end

--- The characters from `first` to `last`, counted from 1, or from the end when negative.
---@param s string
---@param first integer
---@param last? integer
---@return string
function text.sub(s, first, last) end

--- In capitals, accents kept.
---@param s string
---@return string
function text.upper(s) end

--- In small letters, accents kept.
---@param s string
---@return string
function text.lower(s) end

--- Without accents or cedillas, and with œ and æ spelt out.
---@param s string
---@return string
function text.unaccent(s) end

--- The list of the characters.
---@param s string
---@return string[]
function text.chars(s) end

--- The list of the pieces between separators, or of the words when no separator is given.
---@param s string
---@param separator? string
---@return string[]
function text.split(s, separator) end

--- Without the spaces at either end.
---@param s string
---@return string
function text.trim(s) end

--- The text in the player's language. A plain string serves both.
---@param text Text
---@return string
function tr(text) end

---@class audiolib
audio = {}

--- Plays an MP3, Ogg Vorbis, FLAC or WAV file, or one of the effects `click`, `pop`, `coin`, `jump`, `hit`, `boom`, `error`, `win` and `lose`. `volume` goes from 0 to 1, and `pan` from -1 (left) to 1 (right); a `pitch` of 2 is an octave higher. With `loop` it plays until it is stopped, and with `fade` it rises from silence in that many seconds.
---@param sound string
---@param options? { volume?: number, pitch?: number, pan?: number, loop?: boolean, fade?: number }
---@return Sound
function audio.play(sound, options) end

--- Plays a note of ten seconds at most, in hertz. With `to` it slides to that frequency.
---@param frequency number
---@param seconds? number
---@param options? { wave?: "sine"|"square"|"triangle"|"saw"|"noise", to?: number, volume?: number, pan?: number }
---@return Sound
function audio.tone(frequency, seconds, options) end

--- Plays a tune written as text, such as `"c d e:2"` or `"do ré mi:2"`. After a note come `#` or `b`, its octave (4 unless given), then `:` and its length in beats. `-` is a rest. `tempo` is 120 beats a minute unless given.
---@param notes string
---@param options? { tempo?: number, wave?: "sine"|"square"|"triangle"|"saw"|"noise", volume?: number, pitch?: number, pan?: number, loop?: boolean, fade?: number }
---@return Sound
function audio.melody(notes, options) end

--- Plays a file in a loop, in place of the last. With no file, stops the music. With `fade`, the one gives way to the other in that many seconds. The file that is playing already goes on from where it is.
---@param path? (string|{ fade?: number })
---@param options? { volume?: number, pitch?: number, pan?: number, loop?: boolean, fade?: number }
---@return Sound
function audio.music(path, options) end

--- Stops every sound and the music, or only the one that it is given.
---@param sound? any
function audio.stop(sound) end

--- Sets the volume of all sounds, from 0 to 1, when given one. Returns it.
---@param volume? number
---@return number
function audio.volume(volume) end

--- Turns all sound off or on, when given a value. Returns whether it is off.
---@param muted? boolean
---@return boolean
function audio.mute(muted) end

---@class enginelib
engine = {}

--- Changes the size of the window and of the game's coordinates.
---@param width number
---@param height number
function engine.resize(width, height) end

--- Fills the screen or goes back to a window, when given a value, as F11 does. Returns whether it is filled.
---@param on? boolean
---@return boolean
function engine.fullscreen(on) end

--- Stops the game with a message for the player, for a fault that is not the code's, such as an empty list of words. Unlike `error`, it shows no line of code.
---@param message Text
function engine.fail(message) end

--- Shows a warning once, in the terminal and over the game, and goes on.
---@param message Text
function engine.warn(message) end
