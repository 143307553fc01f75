#include "sim/exact/linear_form.h"

#include <algorithm>
#include <array>
#include <set>

#include "rules/ir/expressions.h"

namespace leysim::sim::exact {
namespace {

LinearForm plus_multiple(LinearForm form, const LinearForm& other, std::int64_t factor) {
  form.constant += factor * other.constant;
  for (const auto& [tally, coefficient] : other.terms) form.terms[tally] += factor * coefficient;
  std::erase_if(form.terms, [](const auto& term) { return term.second == 0; });
  return form;
}

std::span<const rules::ExprId> operands_of(const rules::Expr& expr) {
  return std::span(expr.operands).first(rules::operand_count(expr.op));
}

}  // namespace

double LinearForm::mean(std::span<const double> tally_means) const {
  auto sum = static_cast<double>(constant);
  for (const auto& [tally, coefficient] : terms) {
    sum += static_cast<double>(coefficient) * tally_means[tally];
  }
  return sum;
}

MetricShape::MetricShape(const rules::Program& program, const rules::Metric& metric)
    : program_(program), metric_(metric) {
  classify(metric.value);
  classify(metric.weight);
  std::set<rules::ExprId> needed{metric.value, metric.weight};
  for (const auto& [id, form] : forms_) {
    if (form) continue;
    needed.insert(id);
    for (const rules::ExprId operand : operands_of(program.exprs[id])) needed.insert(operand);
  }
  needed_.assign(needed.begin(), needed.end());
  choose_sums();
}

const LinearForm* MetricShape::linear(rules::ExprId id) const {
  const auto& form = forms_.at(id);
  return form ? &*form : nullptr;
}

void MetricShape::classify(rules::ExprId id) {
  if (forms_.contains(id)) return;
  for (const rules::ExprId operand : operands_of(program_.exprs[id])) classify(operand);
  forms_[id] = form_of(program_.exprs[id]);
}

std::optional<LinearForm> MetricShape::form_of(const rules::Expr& expr) const {
  using rules::Op;
  if (expr.op == Op::constant) return LinearForm{.constant = expr.value};
  if (expr.op == Op::tally) return LinearForm{.terms = {Terms::value_type{expr.value, 1}}};
  if (expr.op != Op::add && expr.op != Op::subtract && expr.op != Op::multiply) return std::nullopt;
  const LinearForm* a = linear(expr.operands[0]);
  const LinearForm* b = linear(expr.operands[1]);
  if (a == nullptr || b == nullptr) return std::nullopt;
  if (expr.op != Op::multiply) return plus_multiple(*a, *b, expr.op == Op::add ? 1 : -1);
  if (a->terms.empty()) return plus_multiple({}, *b, a->constant);
  if (b->terms.empty()) return plus_multiple({}, *a, b->constant);
  return std::nullopt;
}

/// Either the sums as they are written, or each tally by itself, whichever are fewer.
void MetricShape::choose_sums() {
  std::set<Terms> written;
  std::set<Terms> single;
  for (const rules::ExprId id : needed_) {
    const LinearForm* form = linear(id);
    if (form == nullptr || form->terms.empty()) continue;
    written.insert(form->terms);
    for (const auto& [tally, coefficient] : form->terms)
      single.insert(Terms{Terms::value_type{tally, 1}});
  }
  const auto& fewer = written.size() < single.size() ? written : single;
  sums_.assign(fewer.begin(), fewer.end());
}

std::int64_t MetricShape::value_of(const LinearForm& form,
                                   std::span<const std::int64_t> totals) const {
  const auto whole = std::ranges::find(sums_, form.terms);
  if (whole != sums_.end()) return form.constant + totals[whole - sums_.begin()];
  std::int64_t value = form.constant;
  for (const auto& [tally, coefficient] : form.terms) {
    const auto tally_of = [](const Terms& sum) { return sum.begin()->first; };
    value += coefficient * totals[std::ranges::find(sums_, tally, tally_of) - sums_.begin()];
  }
  return value;
}

MetricShape::Outcome MetricShape::evaluate(std::span<const std::int64_t> totals) const {
  std::vector<std::int64_t> values;
  values.reserve(needed_.size());
  const auto known = [&](rules::ExprId id) {
    return values[std::ranges::lower_bound(needed_, id) - needed_.begin()];
  };
  for (const rules::ExprId id : needed_) {
    if (const LinearForm* form = linear(id)) {
      values.push_back(value_of(*form, totals));
      continue;
    }
    const rules::Expr& expr = program_.exprs[id];
    std::array<std::int64_t, 3> operands{};
    std::ranges::transform(operands_of(expr), operands.begin(), known);
    if (expr.op == rules::Op::lookup) {
      const auto& table = program_.tables[expr.value];
      values.push_back(table[std::clamp<std::int64_t>(operands[0], 0, std::ssize(table) - 1)]);
    } else {
      values.push_back(rules::apply(expr.op, operands[0], operands[1], operands[2]));
    }
  }
  return {known(metric_.value), known(metric_.weight)};
}

}  // namespace leysim::sim::exact
