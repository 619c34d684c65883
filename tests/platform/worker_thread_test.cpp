#include "platform/native/worker_thread.hpp"

#include <gmock/gmock.h>

#include <latch>

namespace shrapnel::platform {
namespace {

TEST(WorkerThread, FinishesItsQueueInOrderButDropsDelayedJobs) {
    std::vector<int> ran;
    {
        WorkerThread worker;
        worker.post_after(1h, [&] { ran.push_back(0); });
        for (const int job : {1, 2, 3}) worker.post([&ran, job] { ran.push_back(job); });
    }
    EXPECT_THAT(ran, testing::ElementsAre(1, 2, 3));
}

TEST(WorkerThread, AFullQueueDropsItsOldestJob) {
    std::vector<int> ran;
    std::latch started{1};
    std::latch released{1};
    WorkerThread worker{{.max_queued = 2}};
    worker.post([&] {
        started.count_down();
        released.wait();
    });
    started.wait();
    for (const int job : {1, 2, 3}) worker.post([&ran, job] { ran.push_back(job); });
    released.count_down();
    worker.stop();
    EXPECT_THAT(ran, testing::ElementsAre(2, 3));
}

TEST(WorkerThread, ABlockedDetachedJobDelaysNeitherItsOwnerNorAnotherWorker) {
    const auto released = std::make_shared<std::latch>(1);
    const auto finished = std::make_shared<std::latch>(1);
    WorkerThread{{.shutdown = ExecutorPolicy::Shutdown::detach}}.post([released, finished] {
        released->wait();
        finished->count_down();
    });
    WorkerThread other;
    other.post_after({}, [released] { released->count_down(); });
    finished->wait();
}

}  // namespace
}  // namespace shrapnel::platform
