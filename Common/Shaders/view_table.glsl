// The views of all lights, as rows of three vec4s. shadow/ViewTable.cpp writes them.
//
// Light number n starts at row 7 n, with the matrix from camera-relative space to its own. One row follows for each of
// its faces, with that face's finest view. Each view names the row of the next coarser one.
//
//     column 0   a scale and an offset, from the light's image plane to -1..1 across the view; and the next row, or 0.
//                While a view fades, that number has a fraction: half of its transparency.
//     column 1   its center and its half width on the page, and the page's layer
//     column 2   zNear, zFar, the border, and the light's size

#pragma stage(views)
uniform samplerBuffer gViewTable;

vec4 ViewTable(int row, int column)
{
    return texelFetch(gViewTable, 3 * row + column);
}
#pragma end_stage
