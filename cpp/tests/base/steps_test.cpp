#include "base/steps.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace foldrank {
namespace {

Steps<int> count_to(int last, std::shared_ptr<int> held = nullptr) {
  if (last < 0) throw std::invalid_argument("Below zero");
  for (int i = 0; i < last; ++i) co_yield share_done(i, last);
  co_return held ? *held : last;
}

Steps<int> both(int first, int second, std::shared_ptr<int> held = nullptr) {
  const int one = co_await part(count_to(first, std::move(held)), 0, 0.5);
  co_return one + co_await part(count_to(second), 0.5, 1);
}

TEST(Steps, ScaleTheProgressOfTheirParts) {
  Steps<int> steps = both(2, 4);
  std::vector<double> seen;
  while (const Progress progress = steps.advance()) seen.push_back(*progress);
  EXPECT_EQ(seen, (std::vector{0.0, 0.25, 0.5, 0.625, 0.75, 0.875}));
  EXPECT_EQ(steps.finish(), 6);
}

TEST(Steps, PassOnWhatAPartThrows) { EXPECT_THROW(both(1, -1).finish(), std::invalid_argument); }

TEST(Steps, FreeWhatTheyHoldWhenDropped) {
  const auto held = std::make_shared<int>(1);
  {
    Steps<int> steps = both(3, 3, held);
    steps.advance();
    EXPECT_EQ(held.use_count(), 2);
  }
  EXPECT_EQ(held.use_count(), 1);
}

}  // namespace
}  // namespace foldrank
