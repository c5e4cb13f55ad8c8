/* As a build without a C++ compiler writes it. */
#define FOR_EACH_DERIVATIVE(ROW)
