// <random>'s engines are templates, compiled into the student's own program, so preloading cannot
// reach them. Unoptimised, though, each call goes through a weak symbol, and these definitions
// replace it at link time. They return the standard sequence unless a value has been chosen.
#include <cstdint>
#include <random>

extern "C" std::uint64_t grader_draw(std::uint64_t, std::uint64_t, std::uint64_t)
    __attribute__((weak));
extern "C" void grader_outcome(std::uint64_t, std::uint64_t) __attribute__((weak));

#define OBSERVED(value) (grader_draw ? grader_draw(value, min(), max()) : value)

#define TWISTER(engine)                                            \
    template <> engine::result_type engine::operator()() {         \
        if (_M_p >= state_size) _M_gen_rand();                     \
        result_type word = _M_x[_M_p++];                           \
        word ^= word >> tempering_u & tempering_d;                 \
        word ^= word << tempering_s & tempering_b;                 \
        word ^= word << tempering_t & tempering_c;                 \
        word ^= word >> tempering_l;                               \
        return OBSERVED(word);                                     \
    }

#define CONGRUENTIAL(engine)                                       \
    template <> engine::result_type engine::operator()() {         \
        _M_x = std::uint64_t{multiplier} * _M_x % modulus;         \
        return OBSERVED(_M_x);                                     \
    }

// This one names its range. The distribution of `long` gives the same numbers.
#define UNIFORM(engine)                                                                       \
    template <> template <>                                                                   \
    int uniform_int_distribution<int>::operator()(engine &source, const param_type &range) {  \
        long low = range.a(), value = uniform_int_distribution<long>(low, range.b())(source); \
        if (grader_outcome) grader_outcome(value - low, range.b() - low + 1);                 \
        return value;                                                                         \
    }

namespace std {
TWISTER(mt19937)
TWISTER(mt19937_64)
CONGRUENTIAL(minstd_rand0)
CONGRUENTIAL(minstd_rand)
UNIFORM(mt19937)
UNIFORM(mt19937_64)
UNIFORM(minstd_rand0)
UNIFORM(minstd_rand)
UNIFORM(random_device)
}
