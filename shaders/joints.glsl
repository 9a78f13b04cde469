// The four joints that move this vertex, and their weights, which sum to 1.
layout(location = 8) in vec4 joints;
layout(location = 9) in vec4 weights;
