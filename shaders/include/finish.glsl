// How a particle or a ribbon meets the picture.
#ifndef FINISH_GLSL
#define FINISH_GLSL

struct Finish {
    float glow;  // the luminance of white in cd/m², or 0 if it is lit
    float cover;  // 1 if it hides what is behind it, 0 if it only adds light
    float softness;  // metres, or below 0 for its own size
    float textured;  // 0 or 1
};

#endif
