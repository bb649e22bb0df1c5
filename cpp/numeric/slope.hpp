#pragma once

namespace foldrank {

/// The weighted least-squares slope of y on x, from points that are added one at a time.
class SlopeSums {
 public:
  void add(double x, double y, double weight = 1) {
    weights_ += weight;
    x_ += weight * x;
    y_ += weight * y;
    squares_ += weight * x * x;
    products_ += weight * x * y;
  }

  bool empty() const { return weights_ == 0; }

  /// A prior about 0, of this precision, shrinks it.
  double slope(double prior_precision = 0) const {
    return (products_ - x_ * y_ / weights_) / (squares_ - x_ * x_ / weights_ + prior_precision);
  }

 private:
  double weights_ = 0;
  double x_ = 0;
  double y_ = 0;
  double squares_ = 0;
  double products_ = 0;
};

}  // namespace foldrank
