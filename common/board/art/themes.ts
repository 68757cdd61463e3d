import type { Table, TableName } from '../../../shared-sim/internal.ts';
import { type PieceKind, type Sizes, sizesOf } from '../geometry.ts';

export type BoardStyle = 'royal' | 'midnight' | 'emerald';

type Wood = { light: string; dark: string; grain: string };

/** A piece's face from lit to shaded, its rim, and what is inlaid in it. */
export type Finish = { light: string; dark: string; rim: string; inlay: string };

type Theme = {
  bed: Wood;
  frame: Wood;
  /** The frame's inlay and corner plates. */
  metal: { light: string; dark: string };
  ink: string;
  accent: string;
  /** The light on the shooter's baseline. */
  lane: string;
  /** The aim guide, and the edge that keeps it visible over anything. */
  guide: string;
  guideEdge: string;
  pieces: Record<PieceKind, Finish>;
};

/** How a table is finished: inlaid with brass, painted for children, or plain as the Laws ask. */
type Trim = 'inlaid' | 'painted' | 'plain';

/** All that the art is drawn from: a style's colours, and a table's sizes and trim. */
export type Look = Theme & Sizes & { trim: Trim; spins: boolean };

const BRASS = { light: '#f6dc96', dark: '#9c7026' };
const IVORY: Finish = { light: '#fffdf5', dark: '#f1e5ca', rim: '#5f4420', inlay: '#b39660' };
const RUBY: Finish = { light: '#f4474f', dark: '#a80f22', rim: '#5e0713', inlay: '#ffe29a' };

const THEMES: Record<BoardStyle, Theme> = {
  royal: {
    bed: { light: '#f0cd90', dark: '#daa660', grain: '#a2611f' },
    frame: { light: '#8a4524', dark: '#4a1e0f', grain: '#1d0803' },
    metal: BRASS,
    ink: '#2c170b',
    accent: '#bd2426',
    lane: '#fffbe858',
    guide: '#0b4f86',
    guideEdge: '#ffffff99',
    pieces: {
      white: IVORY,
      black: { light: '#4a4340', dark: '#141110', rim: '#050404', inlay: '#b7a78f' },
      queen: RUBY,
      striker: { light: '#3f9be0', dark: '#10508f', rim: '#082c52', inlay: '#f2f9ff' },
    },
  },
  midnight: {
    bed: { light: '#5273ab', dark: '#2f4878', grain: '#0c1733' },
    frame: { light: '#343a4d', dark: '#12151f', grain: '#000000' },
    metal: { light: '#eef3fb', dark: '#75829c' },
    ink: '#c6d4f0',
    accent: '#c9504f',
    lane: '#ffffff2c',
    guide: '#ffffff',
    guideEdge: '#0a122899',
    pieces: {
      white: { light: '#ffffff', dark: '#d9dfec', rim: '#3a4766', inlay: '#8896b5' },
      black: { light: '#30323c', dark: '#07080b', rim: '#c4cee3', inlay: '#b4bfd8' },
      queen: { ...RUBY, rim: '#ffd0c4' },
      striker: { light: '#ffd970', dark: '#dd9416', rim: '#5c3a00', inlay: '#5c3a00' },
    },
  },
  emerald: {
    bed: { light: '#4aa27c', dark: '#267355', grain: '#06301f' },
    frame: { light: '#b57d42', dark: '#6d421c', grain: '#2d1504' },
    metal: BRASS,
    ink: '#ebe2b4',
    accent: '#b03a30',
    lane: '#ffffff2c',
    guide: '#ffffff',
    guideEdge: '#05241799',
    pieces: {
      white: { ...IVORY, rim: '#4d4a2a' },
      black: { light: '#3a3733', dark: '#0c0b0a', rim: '#030303', inlay: '#d9c58e' },
      queen: { ...RUBY, rim: '#ffe0b8' },
      striker: { light: '#ffc45e', dark: '#e57a12', rim: '#632f00', inlay: '#fffaf0' },
    },
  },
};

/** A table keeps its frame in every style, so that it is known at a glance, even in a thumbnail. */
const TRIMS: Record<TableName, { trim: Trim } & Partial<Theme>> = {
  standard: { trim: 'inlaid' },
  family: {
    trim: 'painted',
    frame: { light: '#2fb3b8', dark: '#11707f', grain: '#1a8d99' },
    metal: { light: '#ffe072', dark: '#f2a922' },
  },
  tournament: { trim: 'plain', frame: { light: '#34302e', dark: '#0f0d0c', grain: '#000000' } },
};

export function lookOf(table: Table, style: BoardStyle): Look {
  return { ...THEMES[style], ...TRIMS[table.name], ...sizesOf(table), spins: table.rimFriction > 0 };
}
