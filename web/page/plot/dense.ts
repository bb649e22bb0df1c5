// Tens of thousands of points are too slow, and too large, as SVG elements. On the screen they go on a canvas.
import { dot, type Markish, type RenderFunction, type Scale } from '@observablehq/plot';
import type { Frame } from './chart.ts';
import { canvasContext, svgElement } from './svg.ts';

export interface DenseLayer {
  /** As #rrggbb. */
  colour: string;
  /** Which points the layer holds; all when unset. */
  includes?(index: number): boolean;
  radius?: number;
  opacity?: number;
}

function finiteExtent(values: ArrayLike<number>): [number, number] {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? Number.NaN;
    if (!Number.isFinite(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** A canvas as a part of a plot: live on the screen, since encoding it is slow, and as a PNG in a file. */
export function canvasImage(
  canvas: HTMLCanvasElement,
  box: { x: number; y: number; width: number; height: number },
  frame: Frame,
): SVGElement {
  if (frame.exporting) {
    const image = svgElement('image', { ...box, preserveAspectRatio: 'none' });
    // Drawing programs know only the older, namespaced attribute.
    image.setAttributeNS('http://www.w3.org/1999/xlink', 'xlink:href', canvas.toDataURL());
    return image;
  }
  canvas.style.cssText = 'display:block;width:100%;height:100%';
  return svgElement('foreignObject', { ...box, 'pointer-events': 'none' }, canvas);
}

/** Where points lie, in a drawing's units. `across` is NaN for one that is not drawn. */
interface Places {
  across: Float64Array;
  down: Float64Array;
}

/** The pixels of a soft-edged disc, as offsets into an image of this width, with the share of each that still shows. */
function disc(radius: number, opacity: number, width: number): { offsets: Int32Array; clear: Float32Array } {
  const reach = Math.ceil(radius);
  const [offsets, clear]: [number[], number[]] = [[], []];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const cover = Math.min(1, radius + 0.5 - Math.hypot(dx, dy));
      if (cover <= 0) continue;
      offsets.push(dy * width + dx);
      clear.push(1 - cover * opacity);
    }
  }
  return { offsets: Int32Array.from(offsets), clear: Float32Array.from(clear) };
}

/** A pixel that lets less than this through can grow no darker. */
const OPAQUE = 1 / 512;

/** Stamping pixels is several times quicker than asking the canvas for as many arcs. */
function stamp(showing: Float32Array, width: number, { across, down }: Places, layer: DenseLayer, ratio: number): void {
  const { offsets, clear } = disc((layer.radius ?? 1.6) * ratio, layer.opacity ?? 0.6, width);
  for (let i = 0; i < across.length; i++) {
    const x = across[i] ?? Number.NaN;
    if (Number.isNaN(x) || layer.includes?.(i) === false) continue;
    const centre = Math.floor((down[i] ?? 0) * ratio) * width + Math.floor(x * ratio);
    if ((showing[centre] ?? 0) < OPAQUE) continue;
    for (let k = 0; k < offsets.length; k++) (showing[centre + (offsets[k] ?? 0)] as number) *= clear[k] ?? 1;
  }
}

/** Lays a colour over the image, letting each pixel through by its share. */
function tint({ data }: ImageData, showing: Float32Array, colour: string): void {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  for (let pixel = 0; pixel < showing.length; pixel++) {
    const alpha = 1 - (showing[pixel] ?? 1);
    if (alpha === 0) continue;
    const at = 4 * pixel;
    const below = ((data[at + 3] ?? 0) / 255) * (1 - alpha);
    const share = alpha / (alpha + below);
    data[at] = red * share + (data[at] ?? 0) * (1 - share);
    data[at + 1] = green * share + (data[at + 1] ?? 0) * (1 - share);
    data[at + 2] = blue * share + (data[at + 2] ?? 0) * (1 - share);
    data[at + 3] = 255 * (alpha + below);
  }
}

/** Dots in one path do not darken one another, so they are dealt among several. */
const PATHS = 8;
/** A place is hidden once this little of it shows. */
const HIDDEN = 0.4;

/** In a file a point is a round stroke of no length. One is left out where others already hide its place. */
function dots({ across, down }: Places, layer: DenseLayer, width: number, height: number): SVGElement {
  const { colour, radius = 1.6, opacity = 0.6, includes } = layer;
  const placeAt = (pixels: number): number => Math.round(pixels / radius) + Math.ceil(1 / radius);
  const stride = placeAt(width + 1) + 1;
  const showing = new Float64Array(stride * (placeAt(height + 1) + 1)).fill(1);
  const paths = new Array<string>(PATHS).fill('');
  for (let i = 0; i < across.length; i++) {
    const x = across[i] ?? Number.NaN;
    const y = down[i] ?? 0;
    const place = placeAt(y) * stride + placeAt(x);
    if (Number.isNaN(x) || (showing[place] ?? 0) <= HIDDEN || includes?.(i) === false) continue;
    (showing[place] as number) *= 1 - opacity;
    paths[i % PATHS] += `M${Math.round(10 * x) / 10} ${Math.round(10 * y) / 10}h.01`;
  }
  const look = {
    fill: 'none',
    stroke: colour,
    'stroke-opacity': opacity,
    'stroke-width': 2 * radius,
    'stroke-linecap': 'round',
  };
  return svgElement('g', look, ...paths.filter(Boolean).map((d) => svgElement('path', { d })));
}

/** Values on a scale. A call for each is slow, and a linear scale needs none. */
export function placed(values: ArrayLike<number>, scale: Scale | undefined): Float64Array {
  const places = new Float64Array(values);
  if (scale?.type !== 'linear') return places.map((value) => scale?.apply(value) ?? Number.NaN);
  const [low = 0, high = 0] = scale.domain ?? [];
  const start: number = scale.apply(low);
  const slope = low === high ? 0 : (scale.apply(high) - start) / (high - low);
  for (let i = 0; i < places.length; i++) places[i] = start + slope * ((places[i] ?? 0) - low);
  return places;
}

/** A scatter of any size, as marks for Plot. Later layers lie on top; points outside the axes are left out. */
export function denseScatter(frame: Frame, x: ArrayLike<number>, y: ArrayLike<number>, layers: DenseLayer[]): Markish {
  const render: RenderFunction = (_index, { scales }, _values, { width, height, ...margins }) => {
    const [across, down] = [placed(x, scales.x), placed(y, scales.y)];
    const [left, right] = [margins.marginLeft - 1, width - margins.marginRight + 1];
    const [top, bottom] = [margins.marginTop - 1, height - margins.marginBottom + 1];
    for (let i = 0; i < across.length; i++) {
      const px = across[i] ?? 0;
      const py = down[i] ?? 0;
      if (!(px > left && px < right && py > top && py < bottom)) across[i] = Number.NaN;
    }
    if (frame.exporting)
      return svgElement('g', {}, ...layers.map((layer) => dots({ across, down }, layer, width, height)));
    const ratio = frame.pixelRatio;
    const context = canvasContext(Math.ceil(width * ratio), Math.ceil(height * ratio));
    const image = context.createImageData(context.canvas.width, context.canvas.height);
    const showing = new Float32Array(image.width * image.height);
    for (const layer of layers) {
      stamp(showing.fill(1), image.width, { across, down }, layer, ratio);
      tint(image, showing, layer.colour);
    }
    context.putImageData(image, 0, 0);
    return canvasImage(context.canvas, { x: 0, y: 0, width, height }, frame);
  };
  // Plot sees only the corners of the cloud, which is all that it needs for the axes.
  return dot([0, 1], { x: finiteExtent(x), y: finiteExtent(y), render });
}
