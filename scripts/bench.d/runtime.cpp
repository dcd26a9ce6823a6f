// Times the runtime beside tweeny, in turns, and prints each median ratio as "name ratio ns".
// tweeny plays a five-key eased path, so this compares cost, not fidelity.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include <tweeny/tweeny.h>

#include "keybake_many.h"
#include "leaf_absolute.h"
#include "leaf_float.h"

namespace
{

const kb_clip absolute_clip = LEAF_ABSOLUTE_CLIP, delta_clip = LEAF_FLOAT_CLIP;
const size_t SAMPLES = 4096, REPEATS = 32, ROUNDS = 31;
const uint32_t TWEEN_MS = 4000, CLOCK_MS = 600000;

using Times = std::vector<double>;
using Samples = std::vector<float>;

// Fresh times for every call, so that no branch predictor can learn them.
template <class Sampler>
double time_of(const std::vector<Times> &batches, Samples &at, Sampler sample)
{
	auto start = std::chrono::steady_clock::now();
	for (const Times &times : batches) {
		sample(times, at.data());
		__asm__ volatile("" : : "r"(at.data()) : "memory");
	}
	return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values)
{
	std::sort(values.begin(), values.end());
	return values[values.size() / 2];
}

// The table itself, read with the definition of KB_TRAVEL.
void check(const char *name, const Times &times, const Samples &at)
{
	const size_t steps = LEAF_ABSOLUTE_SIZE - 1;
	for (size_t i = 0; i < at.size(); i++) {
		double frame = times[i / 2] * LEAF_ABSOLUTE_FPS_NUM, laps = std::floor(frame / steps);
		size_t row = std::min(static_cast<size_t>(frame - laps * steps), steps - 1), c = i % 2;
		double part = frame - laps * steps - static_cast<double>(row);
		double want = leaf_absolute[2 * row + c] * (1 - part) +
		              leaf_absolute[2 * row + 2 + c] * part +
		              laps * (leaf_absolute[2 * steps + c] - leaf_absolute[c]);
		if (!(std::fabs(at[i] - want) < 0.02)) {
			std::fprintf(stderr, "error: %s gives %g, not %g\n", name, at[i], want);
			std::exit(1);
		}
	}
}

template <class Peer, class Sampler>
void race(const char *name, const std::vector<Times> &batches, Peer peer, Sampler sample)
{
	Samples at(2 * SAMPLES);
	std::vector<double> ratios, seconds;
	sample(batches[0], at.data());
	check(name, batches[0], at);
	for (size_t round = 0; round < ROUNDS; round++) {
		double theirs = time_of(batches, at, peer);
		seconds.push_back(time_of(batches, at, sample));
		ratios.push_back(theirs / seconds.back());
	}
	std::printf("%s %.1f %.2f\n", name, median(ratios),
	            median(seconds) * 1e9 / (SAMPLES * REPEATS));
}

int run()
{
	auto ease = tweeny::easing::quadraticInOut;
	auto tween = tweeny::from(0.f, 0.f)
	                 .to(300.f, 90.f)
	                 .during(1000)
	                 .via(ease)
	                 .to(700.f, 400.f)
	                 .during(1000)
	                 .via(ease)
	                 .to(350.f, 200.f)
	                 .during(1000)
	                 .via(ease)
	                 .to(0.f, 0.f)
	                 .during(TWEEN_MS - 3000)
	                 .via(ease);
	if (std::fabs(tween.peek(uint32_t{1500})[0] - 500) > 1) {
		std::fputs("error: tweeny is not half way between its keys\n", stderr);
		return 1;
	}
	auto peer = [&](const Times &times, float *at) {
		for (double t : times) {
			auto point = tween.peek(static_cast<uint32_t>(t * 1000) % TWEEN_MS);
			*at++ = point[0];
			*at++ = point[1];
		}
	};
	std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): every run gets the same times.
	std::vector<Times> batches(REPEATS, Times(SAMPLES));
	for (Times &times : batches)
		for (double &t : times)
			t = static_cast<double>(random() % CLOCK_MS) / 1000;

	race("absolute", batches, peer, [](const Times &times, float *at) {
		for (size_t i = 0; i < times.size(); i++)
			kb_sample(&absolute_clip, 0, times[i], KB_TRAVEL, at + 2 * i);
	});
	race("delta", batches, peer, [](const Times &times, float *at) {
		for (size_t i = 0; i < times.size(); i++)
			kb_sample(&delta_clip, 0, times[i], KB_TRAVEL, at + 2 * i);
	});
	race("many-absolute-" KB_MANY_PATH, batches, peer, [](const Times &times, float *at) {
		kb_sample_many(&absolute_clip, 0, times.data(), times.size(), KB_TRAVEL, at);
	});
	race("many-delta-" KB_MANY_PATH, batches, peer, [](const Times &times, float *at) {
		kb_sample_many(&delta_clip, 0, times.data(), times.size(), KB_TRAVEL, at);
	});
	return 0;
}

} // namespace

int main()
{
	try {
		return run();
	} catch (const std::exception &error) {
		std::fprintf(stderr, "error: %s\n", error.what());
		return 1;
	}
}
