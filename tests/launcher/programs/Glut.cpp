// OwnRenderer in a GLUT window. It draws only when it is asked to, and so only once.
#include "examine/OwnRenderer.h"

#include <GL/freeglut.h>

int main(int argc, char** argv)
{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(400, 300);
    glutCreateWindow("Own");
    glewInit();
    static const gnomon::test::OwnRenderer kOwn({argv + 1, argv + argc});
    glutDisplayFunc([] {
        kOwn.DepthPass();
        kOwn.ColorPass();
        glutSwapBuffers();
    });
    glutMainLoop();
}
