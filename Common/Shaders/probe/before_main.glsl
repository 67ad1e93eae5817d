// The probe repeats a draw with the lesson's own shaders, and puts the files of this folder around them. This one comes
// first, so that after_main.glsl can call the lesson's main function from its own.
#define main LessonMain
