// The views stage, for a short table that comes from after_main.vert.
flat in vec4 vViewRows[3 * VIEW_ROWS];

// An index that differs between pixels would be slower than this.
vec4 ViewTable(int row, int column)
{
    vec4 found = vViewRows[column];
    for (int i = 1; i < VIEW_ROWS; ++i) {
        found = row == i ? vViewRows[3 * i + column] : found;
    }
    return found;
}
