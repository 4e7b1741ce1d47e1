/* What compiled modules use in place of slower general calls. casts.py brings in those on sequences, and entry_checks.py
   the first two. The others stand for their namesakes in clever_rules/engine/primitives.py. */
#ifndef CLEVER_PRIMITIVES_H
#define CLEVER_PRIMITIVES_H

#include <stdint.h>
#include <string.h>

/* Cython's wrapper of a `cpdef` method sets this argument, and calls in C do not. */
#ifdef __GNUC__
#define IS_CALLED_FROM_PYTHON __builtin_expect(__pyx_skip_dispatch, 0)
#else
#define IS_CALLED_FROM_PYTHON __pyx_skip_dispatch
#endif

/* Unlike `isinstance`, it goes by a value's true class alone. */
static inline int check_type(PyObject *value, PyObject *type) {
    PyTypeObject *wanted = (PyTypeObject *)type;
    if (PyObject_TypeCheck(value, wanted)) return 1;
    PyErr_Format(PyExc_TypeError, "expected %.100s, not %.100s", wanted->tp_name, Py_TYPE(value)->tp_name);
    return 0;
}

/* A tuple's item, borrowed. The index is checked. */
static inline void *item_at(void *tuple, long long index) {
    if ((unsigned long long)index < (unsigned long long)Py_SIZE((PyObject *)tuple)) {
        return ((PyTupleObject *)tuple)->ob_item[index];
    }
    PyErr_SetString(PyExc_IndexError, "tuple index out of range");
    return NULL;
}

static inline long long number_at(void *tuple, long long index) {
    PyLongObject *number = (PyLongObject *)item_at(tuple, index);
    if (!number) return -1;
#if PY_VERSION_HEX < 0x030C0000
    if (Py_SIZE(number) >= -1 && Py_SIZE(number) <= 1) return Py_SIZE(number) * (long long)number->ob_digit[0];
#else
    if (PyUnstable_Long_IsCompact(number)) return PyUnstable_Long_CompactValue(number);
#endif
    return PyLong_AsLongLong((PyObject *)number);
}

static inline long long length_of(void *sequence) { return Py_SIZE((PyObject *)sequence); }

/* An empty list with room for some items. */
static inline PyObject *roomy_list(long long room) {
    PyObject *list = PyList_New((Py_ssize_t)room);
    if (list) Py_SET_SIZE(list, 0);
    return list;
}

/* Cython's own short cut only serves a list that is more than half full. */
static inline int append_to(PyObject *list, PyObject *item) {
#ifndef Py_GIL_DISABLED
    if (PyList_CheckExact(list) && Py_SIZE(list) < ((PyListObject *)list)->allocated) {
        Py_ssize_t length = Py_SIZE(list);
        ((PyListObject *)list)->ob_item[length] = Py_NewRef(item);
        Py_SET_SIZE(list, length + 1);
        return 0;
    }
#endif
    return PyList_Append(list, item);
}

static inline long long trailing_zeros(long long number) {
    if (!number) return 0;
#ifdef __GNUC__
    return __builtin_ctzll((unsigned long long)number);
#else
    long long count = 0;
    for (; !(number & 1); number >>= 1) count++;
    return count;
#endif
}

/* A tuple that is filled in item by item. */
static inline PyObject *blank_tuple(long long length) { return PyTuple_New((Py_ssize_t)length); }
static inline void fill_in(PyObject *tuple, long long index, PyObject *item) {
    PyTuple_SET_ITEM(tuple, (Py_ssize_t)index, Py_NewRef(item));
}

static inline PyObject *frozen(PyObject *data) {
    return PyBytes_FromStringAndSize(PyByteArray_AS_STRING(data), PyByteArray_GET_SIZE(data));
}

/* Fill a bytearray from bytes, or from a bytearray, of the same length. */
static inline PyObject *overwrite(PyObject *data, PyObject *source) {
    int is_bytes = PyBytes_Check(source);
    if (!(is_bytes || PyByteArray_Check(source)) || Py_SIZE(source) != Py_SIZE(data)) {
        PyErr_SetString(PyExc_BufferError, "a position of another size cannot be loaded");
        return NULL;
    }
    const char *start = is_bytes ? PyBytes_AS_STRING(source) : PyByteArray_AS_STRING(source);
    memmove(PyByteArray_AS_STRING(data), start, Py_SIZE(data));
    Py_RETURN_NONE;
}

/* A text, and four numbers from 0 up that each follow a space. */
static inline PyObject *with_numbers(PyObject *text, long long a, long long b, long long c, long long d) {
    unsigned long long numbers[4] = {d, c, b, a};
    char digits[4 * 21], *start = digits + sizeof digits;
    for (int at = 0; at < 4; at++) {
        do *--start = (char)('0' + numbers[at] % 10);
        while (numbers[at] /= 10);
        *--start = ' ';
    }
    Py_ssize_t head = PyBytes_GET_SIZE(text), tail = digits + sizeof digits - start;
    PyObject *whole = PyBytes_FromStringAndSize(NULL, head + tail);
    if (whole) {
        memcpy(PyBytes_AS_STRING(whole), PyBytes_AS_STRING(text), head);
        memcpy(PyBytes_AS_STRING(whole) + head, start, tail);
    }
    return whole;
}

static inline long long stirred(long long number, PyObject *data, long long start, long long stop) {
    if (start < 0 || stop < start || stop > PyByteArray_GET_SIZE(data)) {
        PyErr_SetString(PyExc_IndexError, "these bytes are out of range");
        return -2100000000;
    }
    const unsigned char *bytes = (const unsigned char *)PyByteArray_AS_STRING(data);
    const uint64_t stirrer = 0x9e3779b97f4a7c15ULL;
    uint64_t hash = (uint64_t)number;
    for (; PY_LITTLE_ENDIAN && start <= stop - 8; start += 8) {
        uint64_t word;
        memcpy(&word, bytes + start, 8);
        hash = (hash ^ word) * stirrer;
        hash ^= hash >> 32;
    }
    for (; start < stop; start += 8) {
        uint64_t word = 0;
        for (int at = 0; at < 8 && start + at < stop; at++) word |= (uint64_t)bytes[start + at] << at * 8;
        hash = (hash ^ word) * stirrer;
        hash ^= hash >> 32;
    }
    return (long long)(hash * stirrer >> 1);
}

/* BLAKE2b (RFC 7693) with a digest of 64 bytes. For a short text, hashlib's objects cost as much as the hash. */
static const uint64_t BLAKE_IV[8] = {
    0x6a09e667f3bcc908ULL, 0xbb67ae8584caa73bULL, 0x3c6ef372fe94f82bULL, 0xa54ff53a5f1d36f1ULL,
    0x510e527fade682d1ULL, 0x9b05688c2b3e6c1fULL, 0x1f83d9abfb41bd6bULL, 0x5be0cd19137e2179ULL,
};

#define BLAKE_TURN(x, n) ((x) >> (n) | (x) << (64 - (n)))
#define BLAKE_MIX(a, b, c, d, x, y) \
    v[a] += v[b] + w[x]; v[d] = BLAKE_TURN(v[d] ^ v[a], 32); v[c] += v[d]; v[b] = BLAKE_TURN(v[b] ^ v[c], 24); \
    v[a] += v[b] + w[y]; v[d] = BLAKE_TURN(v[d] ^ v[a], 16); v[c] += v[d]; v[b] = BLAKE_TURN(v[b] ^ v[c], 63);
#define BLAKE_ROUND(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) \
    BLAKE_MIX(0, 4, 8, 12, a, b) BLAKE_MIX(1, 5, 9, 13, c, d) BLAKE_MIX(2, 6, 10, 14, e, f) \
    BLAKE_MIX(3, 7, 11, 15, g, h) BLAKE_MIX(0, 5, 10, 15, i, j) BLAKE_MIX(1, 6, 11, 12, k, l) \
    BLAKE_MIX(2, 7, 8, 13, m, n) BLAKE_MIX(3, 4, 9, 14, o, p)

static inline PyObject *digest_of(PyObject *text) {
    const unsigned char *bytes = (const unsigned char *)PyBytes_AS_STRING(text);
    size_t size = (size_t)PyBytes_GET_SIZE(text), done = 0;
    uint64_t state[8];
    unsigned char digest[64];
    memcpy(state, BLAKE_IV, sizeof state);
    state[0] ^= 0x01010040;
    do {
        uint64_t v[16], w[16] = {0};
        size_t taken = size - done < 128 ? size - done : 128;
#if PY_LITTLE_ENDIAN
        memcpy(w, bytes + done, taken);
#else
        for (size_t at = 0; at < taken; at++) w[at / 8] |= (uint64_t)bytes[done + at] << at % 8 * 8;
#endif
        done += taken;
        for (int at = 0; at < 8; at++) v[at] = state[at], v[at + 8] = BLAKE_IV[at];
        v[12] ^= done;
        if (done == size) v[14] = ~v[14];
        BLAKE_ROUND(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
        BLAKE_ROUND(14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3)
        BLAKE_ROUND(11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4)
        BLAKE_ROUND(7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8)
        BLAKE_ROUND(9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13)
        BLAKE_ROUND(2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9)
        BLAKE_ROUND(12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11)
        BLAKE_ROUND(13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10)
        BLAKE_ROUND(6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5)
        BLAKE_ROUND(10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0)
        BLAKE_ROUND(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
        BLAKE_ROUND(14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3)
        for (int at = 0; at < 8; at++) state[at] ^= v[at] ^ v[at + 8];
    } while (done < size);
#if PY_LITTLE_ENDIAN
    memcpy(digest, state, sizeof digest);
#else
    for (int at = 0; at < 64; at++) digest[at] = (unsigned char)(state[at / 8] >> at % 8 * 8);
#endif
    return PyBytes_FromStringAndSize((const char *)digest, sizeof digest);
}

#endif
