/* Running independent pieces of work on several threads, which claim indices as they go. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for affinity */
#define _GNU_SOURCE
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

/* The limits on nesting assume the usual stack of a main thread; some systems give others less. */
enum { STACK_SIZE = 8 << 20 };

typedef struct job {
    ir_parallel_work *work;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_uint next_worker;
} job;

static void work_as(job *shared, unsigned worker)
{
    for (size_t index; (index = atomic_fetch_add(&shared->next_index, 1)) < shared->count;)
        shared->work(shared->context, index, worker);
}

static void *run_thread(void *argument)
{
    job *shared = argument;

    work_as(shared, atomic_fetch_add(&shared->next_worker, 1));
    return NULL;
}

/* Linux may leave a new thread on its creator's processor for 10 ms, which is much of a short job.
 * So it is moved off that one, and then set free again. */
static void move_to_another_processor(pthread_t thread)
{
#ifdef __linux__
    cpu_set_t allowed;

    if (pthread_getaffinity_np(pthread_self(), sizeof(allowed), &allowed) != 0)
        return;
    cpu_set_t others = allowed;

    CPU_CLR((size_t)sched_getcpu(), &others);
    pthread_setaffinity_np(thread, sizeof(others), &others);
    pthread_setaffinity_np(thread, sizeof(allowed), &allowed);
#else
    (void)thread;
#endif
}

void ir_parallel_for(size_t count, unsigned thread_count, ir_parallel_work *work, void *context)
{
    job shared = {.work = work, .context = context, .count = count, .next_worker = 1};
    pthread_t threads[IR_MAX_THREADS];
    pthread_attr_t attributes;
    unsigned running = 1;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    /* If the system refuses a thread, those that run do its share. */
    while (running < thread_count && running < count && running < IR_MAX_THREADS &&
           pthread_create(&threads[running], &attributes, run_thread, &shared) == 0)
        move_to_another_processor(threads[running++]);
    pthread_attr_destroy(&attributes);
    work_as(&shared, 0);
    while (--running > 0)
        pthread_join(threads[running], NULL);
}

unsigned ir_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);

    if (count < 1)
        return 1;
    return count > IR_MAX_THREADS ? IR_MAX_THREADS : (unsigned)count;
}

unsigned ir_thread_count(unsigned wanted)
{
    if (wanted == 0)
        return ir_processor_count();
    return wanted < IR_MAX_THREADS ? wanted : IR_MAX_THREADS;
}
