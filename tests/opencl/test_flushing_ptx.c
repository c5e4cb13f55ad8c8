/* Rounded instructions in single precision come to flush, and no others change. */
#include "opencl/flushing_ptx.h"
#include "tests/check.h"

static void check_becomes(const char *ptx, const char *expected)
{
    char *changed = wsm5_flushing_ptx(ptx);
    REQUIRE(changed, "no memory");
    CHECK_THAT(strcmp(changed, expected) == 0, "got \"%s\"", changed);
    free(changed);
}

int main(void)
{
    check_becomes("mul.rn.f32 a, b, c;\nmov.f32 d, a;\nfma.rn.f32 e, a, d, c;\n",
                  "mul.rn.ftz.f32 a, b, c;\nmov.f32 d, a;\nfma.rn.ftz.f32 e, a, d, c;\n");
    const char *untouched = "div.rn.ftz.f32 a, b, c; mul.rn.f64 d, e, f; sub.ftz.f32 a, b, c;";
    check_becomes(untouched, untouched);
    check_becomes(".rn.f32.rn.f32", ".rn.ftz.f32.rn.ftz.f32");
    check_becomes("", "");
    return checks_done();
}
