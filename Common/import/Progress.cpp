#include "import/Progress.h"

#include <iostream>

namespace gnomon {

Progress::Progress(const std::string& subject)
{
    m_printer = std::async(std::launch::async, [this, subject, done = m_done.get_future()] {
        for (int seconds = 1; done.wait_for(std::chrono::seconds(1)) != std::future_status::ready; ++seconds) {
            std::cout << "Loading " << subject << " (" << m_stage.load() << ", " << seconds << " s)\n" << std::flush;
        }
    });
}

} // namespace gnomon
