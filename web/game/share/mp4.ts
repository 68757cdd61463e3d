// Fetched only when a clip is made, and never kept for offline use: it is larger than the rest of the screen.
export { BufferTarget, CanvasSource, Mp4OutputFormat, Output } from 'mediabunny';
