#version 100
// Lays the packed grid over the picture, undoing the drift of its origin. The mesh holds the grid
// four times, around (0, 0); what falls outside the picture collapses.

uniform vec2 gridSize;
uniform vec2 origin;   // the cell that the first texel starts with
attribute vec4 corner; // in cells: this vertex, then the bottom left of its tile
varying vec2 place;
varying vec2 inTile;   // in texels from the tile's middle: few enough for a half float
#if REVEAL
varying vec2 onPicture;
#endif

void main() {
    vec2 pixel = clamp(corner.xy + origin, vec2(0.0), gridSize);
    vec2 cell = pixel - origin;
    vec2 wrapped = cell + gridSize * step(corner.zw, vec2(-0.5));
    place = wrapped / (2.0 * floor(0.5 * gridSize + 0.75));
    inTile = 0.5 * (cell - corner.zw - 0.5 * TILE);
#if REVEAL
    onPicture = pixel / gridSize;
#endif
    gl_Position = vec4(pixel / gridSize * 2.0 - 1.0, 0.0, 1.0);
}
