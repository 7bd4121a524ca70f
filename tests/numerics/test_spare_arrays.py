import tracemalloc

from banditlab.numerics import spare_arrays


def test_memory_is_used_again_only_once_every_view_is_gone():
    array = spare_arrays.empty(3, 100_003)
    address, view = array.ctypes.data, array[1:].view("i8").ravel()[5:]
    del array
    other = spare_arrays.empty(3, 100_003)
    assert other.ctypes.data != address
    del view
    assert spare_arrays.empty(100_003, 3).ctypes.data == address
    assert address % 64 == 0


def test_spare_memory_is_bounded():
    tracemalloc.start()
    held = [spare_arrays.empty(size) for size in range(1_000_000, 1_000_030)]
    held.clear()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert spare_arrays.MOST_SPARE_BYTES / 2 < kept <= spare_arrays.MOST_SPARE_BYTES


def test_blocks_that_fit_nothing_do_not_pile_up():
    spare_arrays.release()
    tracemalloc.start()
    for size in range(1_000_000, 1_000_030):
        spare_arrays.empty(size)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 8_000_000 < kept < 9_000_000
