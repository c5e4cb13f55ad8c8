/* The ranks of the job, and how they succeed or fail together. */
#include "run/mpi/parts.h"

#include <mpi.h>

int my_rank(void)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

int rank_count(void)
{
    int count = 1;
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    return count;
}

int my_local_rank(void)
{
    MPI_Comm node;
    int rank = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &rank);
    MPI_Comm_free(&node);
    return rank;
}

row_range my_rows(int64_t nj)
{
    const int64_t rank = my_rank(), each = nj / rank_count(), odd = nj % rank_count();
    return (row_range){rank * each + (rank < odd ? rank : odd), each + (rank < odd)};
}

wsm5_status ranks_agree(wsm5_status status, wsm5_error *error)
{
    int first_failed = status == WSM5_OK ? rank_count() : my_rank();
    MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first_failed == rank_count())
        return status;

    int shared = (int)status;
    MPI_Bcast(&shared, 1, MPI_INT, first_failed, MPI_COMM_WORLD);
    MPI_Bcast(error->message, sizeof error->message, MPI_CHAR, first_failed, MPI_COMM_WORLD);
    if (first_failed != ROOT)
        wsm5_set_message(error, "rank %d: %s", first_failed, error->message);
    return (wsm5_status)shared;
}
