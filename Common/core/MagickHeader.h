// Include Magick++ through this file.
#pragma once

// conda-forge builds ImageMagick for Windows with Clang, and its headers then use Clang's __attribute__ whatever
// compiler reads them. Their settings are read only once, so this one can be taken back.
#if defined(_MSC_VER) && __has_include(<MagickCore/magick-config.h>)
#include <MagickCore/magick-config.h>
#undef MAGICKCORE_HAVE___ATTRIBUTE__
#endif

#include <Magick++.h>
