// The files of this folder are for software renderers only; see gl/SoftwareShortcut.h. This one comes before a vertex
// shader, so that after_main.vert can call that shader's main function from its own.
#define main OwnMain
