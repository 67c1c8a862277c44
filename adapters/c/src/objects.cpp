#include "objects.hpp"

#include <new>
#include <system_error>

namespace throng::c {

namespace {

void* allocate_or_throw(void* context, std::size_t bytes, std::size_t alignment) {
  const auto& host = *static_cast<const throng_allocator*>(context);
  void* const block = host.allocate(host.context, bytes, alignment);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void release(void* context, void* block, std::size_t bytes, std::size_t alignment) {
  const auto& host = *static_cast<const throng_allocator*>(context);
  host.release(host.context, block, bytes, alignment);
}

}  // namespace

std::shared_ptr<SharedPool> SharedPool::start(std::uint32_t threads) {
  try {
    return std::make_shared<SharedPool>(threads);
  } catch (const std::system_error& error) {
    throw Refusal{fail(THRONG_LIMIT, "the system would not start a thread: %s", error.what())};
  }
}

std::shared_ptr<SharedPool> SharedPool::behind(const Tasks& tasks) {
  if (tasks.parallel_for != parallel_for) return nullptr;
  return need(static_cast<SharedPool*>(tasks.context), "the context of a pool's tasks")
      .shared_from_this();
}

void SharedPool::parallel_for(void* pool, std::uint32_t count, Tasks::Job job, void* data) {
  const Tasks own = static_cast<SharedPool*>(pool)->threads_.tasks();
  own.parallel_for(own.context, count, job, data);
}

Backing::Backing(const Hooks& hooks, std::shared_ptr<Backing> floor)
    : allocator_(hooks.allocator),
      tasks_(hooks.tasks),
      pool_(SharedPool::behind(hooks.tasks)),
      floor_(std::move(floor)) {
  if (hooks.threads == 1) return;
  if (tasks_.parallel_for != nullptr) {
    throw Refusal{fail(THRONG_INVALID_ARGUMENT, "threads is %u, but must be 1 when tasks are given",
                       hooks.threads)};
  }
  pool_ = SharedPool::start(hooks.threads);
  tasks_ = pool_->tasks();
}

Allocator Backing::allocator() {
  return {allocator_.allocate != nullptr ? allocate_or_throw : nullptr,
          allocator_.release != nullptr ? release : nullptr, &allocator_};
}

void Backing::check_whole() const {
  if (broken_) {
    throw Refusal{fail(THRONG_OUT_OF_MEMORY,
                       "memory ran out during an earlier change, so this can only be destroyed")};
  }
  if (floor_ && floor_->broken_) {
    throw Refusal{
        fail(THRONG_OUT_OF_MEMORY,
             "memory ran out during a change of its mesh, so this can only be destroyed")};
  }
}

}  // namespace throng::c
