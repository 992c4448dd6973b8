// Keeps what the camera sees until the station has it: every frame small and grey, and some as full pictures.
// The station's end of this is service/capture/phone/upload.py.

const SMALL_PX = 320;
const PICTURE_PX = 960;
const BLOCK_PX = 16;
const STRIP_FRAMES = 6;
const STRIP_MS = 230;
const SHORTEST_INTERVAL_MS = 22;
// The station reads a die that has lain still for 90 ms, so a picture that is younger than that shows it at rest.
const PICTURE_MS = 85;
const UNCOMPRESSED_PICTURES = 12;
const FRAMES_KEPT_MS = 60_000;
const PICTURES_KEPT_MS = 70_000;
const FRAME_BYTES = 4200;
const PICTURE_BYTES = 60_000;

/** Makes JPEGs, and eases their quality until they fit a budget. */
class Encoder {
  constructor(worst, best) {
    Object.assign(this, { worst, best, quality: best });
  }

  /** Not `toBlob`, which on Android waits up to seconds for the page to be idle. */
  encode(canvas, budgetBytes) {
    const text = atob(canvas.toDataURL("image/jpeg", this.quality).split(",")[1]);
    const jpeg = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) jpeg[at] = text.charCodeAt(at);
    const step = jpeg.length > budgetBytes ? -0.05 : jpeg.length < 0.8 * budgetBytes ? 0.05 : 0;
    this.quality = Math.min(this.best, Math.max(this.worst, this.quality + step));
    return jpeg;
  }
}

function fitted({ videoWidth, videoHeight }, mostPx) {
  const scale = Math.min(1, mostPx / Math.max(videoWidth, videoHeight));
  return [videoWidth, videoHeight].map((px) => 2 * Math.round((px * scale) / 2));
}

function sized(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false });
  pen.imageSmoothingQuality = "medium";
  return pen;
}

export class Recorder {
  /** The strips of small frames that the station has not taken yet, oldest first. */
  strips = [];
  #open = null;
  #sheet = document.createElement("canvas");
  #pictures = [];
  #spare = [];
  #lastMs = -Infinity;
  #stripEncoder = new Encoder(0.3, 0.65);
  #pictureEncoder = new Encoder(0.55, 0.8);

  constructor(video, onStrip) {
    Object.assign(this, { video, onStrip });
  }

  /** Keeps the video's present frame. `atMs` is a whole number. */
  add(atMs) {
    if (atMs - this.#lastMs < SHORTEST_INTERVAL_MS) return;
    this.#lastMs = atMs;
    const [width, height] = fitted(this.video, SMALL_PX);
    const view = { width, height, angle: window.screen.orientation?.angle ?? window.orientation ?? 0 };
    if (this.#open && Object.keys(view).some((key) => this.#open[key] !== view[key])) this.#closeStrip();
    this.#open ??= { ...view, frames: [] };
    const { frames } = this.#open;
    const rowPx = Math.ceil(height / BLOCK_PX) * BLOCK_PX;
    sized(this.#sheet, width, rowPx * STRIP_FRAMES).drawImage(
      this.video,
      0,
      rowPx * frames.length,
      width,
      height,
    );
    frames.push([atMs, this.#pictureFor(atMs)]);
    if (frames.length === STRIP_FRAMES || atMs - frames[0][0] >= STRIP_MS) this.#closeStrip();
    this.forget(atMs - FRAMES_KEPT_MS, atMs - PICTURES_KEPT_MS);
  }

  /** As a JPEG: the picture that was taken then, or else the latest. Null if it is gone. */
  picture(atMs = this.#pictures.at(-1)?.atMs) {
    const picture = this.#pictures.find((each) => each.atMs === atMs);
    return picture ? this.#compressed(picture) : null;
  }

  /** Drops the frames up to one time, and the pictures before another. */
  forget(takenMs, neededMs) {
    while (this.strips[0]?.frames.at(-1)[0] <= takenMs) this.strips.shift();
    while (this.#pictures[0]?.atMs < neededMs) this.#release(this.#pictures.shift());
  }

  #closeStrip() {
    const [sheet, strip] = [this.#sheet, this.#open];
    const pen = sheet.getContext("2d");
    const wash = (operation) => {
      Object.assign(pen, { globalCompositeOperation: operation, fillStyle: "grey" });
      pen.fillRect(0, 0, sheet.width, sheet.height);
    };
    wash("saturation"); // Safari has no grey filter
    this.strips.push({ ...strip, jpeg: this.#stripEncoder.encode(sheet, FRAME_BYTES * STRIP_FRAMES) });
    wash("source-over");
    this.#open = null;
    this.onStrip();
  }

  /** Most pictures are never asked for, so one is compressed only if it must be kept for long. */
  #pictureFor(atMs) {
    const [last, [width, height]] = [this.#pictures.at(-1), fitted(this.video, PICTURE_PX)];
    if (last && atMs - last.atMs < PICTURE_MS && last.canvas.width === width) return last.atMs;
    const old = this.#pictures.at(-UNCOMPRESSED_PICTURES);
    if (old) {
      this.#compressed(old);
      this.#release(old);
    }
    const canvas = this.#spare.pop() ?? document.createElement("canvas");
    sized(canvas, width, height).drawImage(this.video, 0, 0, width, height);
    this.#pictures.push({ atMs, canvas });
    return atMs;
  }

  #compressed(picture) {
    picture.jpeg ??= this.#pictureEncoder.encode(picture.canvas, PICTURE_BYTES);
    return picture.jpeg;
  }

  #release(picture) {
    if (picture.canvas) this.#spare.push(picture.canvas);
    picture.canvas = null;
  }
}
