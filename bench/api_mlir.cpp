// The tasks of src/api.rs, through MLIR's C++ API. Prints each with its nanoseconds per operation.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenACC/OpenACC.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include <chrono>
#include <cstdio>
#include <vector>

using namespace mlir;

// Hides a value from the optimizer.
template <class T> T opaque(T value) {
  asm volatile("" : "+m"(value) : : "memory");
  return value;
}

int main(int, char **arguments) {
  const int count = atoi(arguments[1]);
  auto time = [&](const char *task, auto work) {
    auto start = std::chrono::steady_clock::now();
    auto value = opaque(work());
    std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
    printf("%s %f\n", task, elapsed.count() / count);
    return value;
  };
  MLIRContext ctx(MLIRContext::Threading::DISABLED);
  ctx.loadDialect<arith::ArithDialect, func::FuncDialect, memref::MemRefDialect, scf::SCFDialect,
                  vector::VectorDialect, acc::OpenACCDialect>();
  OpBuilder b(&ctx);
  Location here = b.getUnknownLoc();
  ModuleOp module = ModuleOp::create(here);
  b.setInsertionPointToEnd(module.getBody());

  auto function = time("build", [&] {
    auto function = func::FuncOp::create(b, here, "f", b.getFunctionType({b.getI32Type()}, {b.getI32Type()}));
    b.setInsertionPointToEnd(function.addEntryBlock());
    Value argument = function.getArgument(0), last = argument;
    for (int i = 0; i < count; i++)
      last = arith::AddIOp::create(b, here, last, argument);
    func::ReturnOp::create(b, here, last);
    return function;
  });
  time("walk", [&] {
    size_t sum = 0;
    function->walk<WalkOrder::PreOrder>([&](Operation *op) { sum += op->getNumOperands(); });
    return sum;
  });
  std::vector<Operation *> ops;
  function->walk([&](Operation *op) { ops.push_back(op); });
  // This method gives a constant, as the one in Rust does.
  time("interface", [&] {
    size_t sum = 0;
    for (Operation *op : ops)
      if (auto speculatable = dyn_cast<ConditionallySpeculatable>(op))
        sum += size_t(speculatable.getSpeculatability());
    return sum;
  });
  time("clone", [&] { return function->clone(); });

  auto varied = parseSourceFile<ModuleOp>(arguments[3], ParserConfig(&ctx, /*verifyAfterParse=*/false));
  if (!varied || !time("verify", [&] { return succeeded(verify(*varied)); }))
    return 1;

  auto clauses = parseSourceFile<ModuleOp>(arguments[2], &ctx);
  acc::ParallelOp parallel;
  clauses->walk([&](acc::ParallelOp op) { parallel = op; });
  time("segment", [&] {
    size_t sum = 0;
    for (int i = 0; i < count; i++)
      sum += bool(opaque(parallel).getIfCond());
    return sum;
  });
  time("keyed", [&] {
    size_t sum = 0;
    for (int i = 0; i < count; i++)
      sum += opaque(parallel).getNumGangsValues(acc::DeviceType::Nvidia).size();
    return sum;
  });
}
