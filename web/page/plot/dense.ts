// Tens of thousands of points are too slow, and too large, as SVG elements. On the screen they go on a canvas.
import { dot, type Markish, type RenderFunction } from '@observablehq/plot';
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

/** The pixels of a soft-edged disc, as offsets into an image of this width, with their opacities. */
function disc(radius: number, opacity: number, width: number): { offsets: Int32Array; alphas: Float32Array } {
  const reach = Math.ceil(radius);
  const [offsets, alphas]: [number[], number[]] = [[], []];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const cover = Math.min(1, radius + 0.5 - Math.hypot(dx, dy));
      if (cover <= 0) continue;
      offsets.push(4 * (dy * width + dx));
      alphas.push(cover * opacity);
    }
  }
  return { offsets: Int32Array.from(offsets), alphas: Float32Array.from(alphas) };
}

/** Stamping pixels is several times quicker than asking the canvas for as many arcs. */
function paint({ data, width }: ImageData, centres: Int32Array, layer: DenseLayer, pixelRatio: number): void {
  const { offsets, alphas } = disc((layer.radius ?? 1.6) * pixelRatio, layer.opacity ?? 0.6, width);
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number.parseInt(layer.colour.slice(at, at + 2), 16));
  for (let i = 0; i < centres.length; i++) {
    const centre = centres[i] ?? -1;
    if (centre < 0 || layer.includes?.(i) === false) continue;
    for (let k = 0; k < offsets.length; k++) {
      const at = centre + (offsets[k] ?? 0);
      const alpha = alphas[k] ?? 0;
      const below = ((data[at + 3] ?? 0) / 255) * (1 - alpha);
      const share = alpha / (alpha + below);
      data[at] = red * share + (data[at] ?? 0) * (1 - share);
      data[at + 1] = green * share + (data[at + 1] ?? 0) * (1 - share);
      data[at + 2] = blue * share + (data[at + 2] ?? 0) * (1 - share);
      data[at + 3] = 255 * (alpha + below);
    }
  }
}

/** Dots in one path do not darken one another, so they are dealt among several. */
const PATHS = 8;
/** A place is hidden once this little of it shows. */
const HIDDEN = 0.4;

/** In a file a point is a round stroke of no length. One is left out where others already hide its place. */
function dots(across: Float64Array, down: Float64Array, layer: DenseLayer, width: number, height: number): SVGElement {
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

const placed = (values: ArrayLike<number>, scale: (value: number) => number = Number): Float64Array =>
  new Float64Array(values).map((value) => scale(value) ?? Number.NaN);

/** A scatter of any size, as marks for Plot. Later layers lie on top; points outside the axes are left out. */
export function denseScatter(frame: Frame, x: ArrayLike<number>, y: ArrayLike<number>, layers: DenseLayer[]): Markish {
  const render: RenderFunction = (_index, scales, _values, { width, height, ...margins }) => {
    const [across, down] = [placed(x, scales.x), placed(y, scales.y)];
    const [left, right] = [margins.marginLeft - 1, width - margins.marginRight + 1];
    const [top, bottom] = [margins.marginTop - 1, height - margins.marginBottom + 1];
    across.forEach((px, i) => {
      const py = down[i] ?? 0;
      if (!(px > left && px < right && py > top && py < bottom)) across[i] = Number.NaN;
    });
    if (frame.exporting) return svgElement('g', {}, ...layers.map((layer) => dots(across, down, layer, width, height)));
    const ratio = frame.pixelRatio;
    const context = canvasContext(Math.ceil(width * ratio), Math.ceil(height * ratio));
    const image = context.createImageData(context.canvas.width, context.canvas.height);
    const centres = new Int32Array(across.length).map((_, i) => {
      const px = across[i] ?? Number.NaN;
      return Number.isNaN(px) ? -1 : 4 * (Math.floor((down[i] ?? 0) * ratio) * image.width + Math.floor(px * ratio));
    });
    for (const layer of layers) paint(image, centres, layer, ratio);
    context.putImageData(image, 0, 0);
    return canvasImage(context.canvas, { x: 0, y: 0, width, height }, frame);
  };
  // Plot sees only the corners of the cloud, which is all that it needs for the axes.
  return dot([0, 1], { x: finiteExtent(x), y: finiteExtent(y), render });
}
