#include <gnomon/gl/ScreenTriangle.h>

#include "gl/DrawListener.h"
#include <gnomon/gl/Driver.h>

namespace gnomon {

void ScreenTriangle::Render() const
{
    const bool depthWasTested = glIsEnabled(GL_DEPTH_TEST) == GL_TRUE;
    glDisable(GL_DEPTH_TEST);

    glBindVertexArray(m_noVertices.Id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++Counters().drawCalls;

    if (depthWasTested) {
        glEnable(GL_DEPTH_TEST);
    }
    if (DrawListener::current != nullptr) {
        DrawListener::current->OnScreenPass(*this);
    }
}

} // namespace gnomon
