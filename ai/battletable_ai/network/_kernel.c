/* Runs a network of `inference.py` on a batch of rows. That module has the same sums in NumPy.
 *
 * The arithmetic is in whole numbers, so both give the same result on any machine. The loops have
 * fixed lengths, which lets a compiler turn them into vector code.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

enum { FIRST = 64, SECOND = 32, CEILING = 4096 };

typedef struct {
    int32_t second_biases[SECOND], last[SECOND], last_bias;
    int16_t second[SECOND][FIRST];
    /* Unsigned, so that sums may wrap. Input 0 stands for nothing, and holds the biases here. */
    uint16_t first[][FIRST];
} Weights;

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
__attribute__((target_clones("avx2", "default")))
#endif
static int64_t run_row(const Weights *weights, const uint16_t *row, const uint16_t *previous,
                       Py_ssize_t slots, uint16_t *running) {
    uint16_t sums[FIRST];
    int16_t units[FIRST];
    memcpy(sums, running, sizeof sums);
    /* The rows of a batch are the options of one decision, so they differ in few slots. */
    for (Py_ssize_t slot = 0; slot < slots; slot++) {
        uint16_t now = row[slot], before = previous ? previous[slot] : 0;
        if (now == before) continue;
        if (now) for (int i = 0; i < FIRST; i++) sums[i] += weights->first[now][i];
        if (before) for (int i = 0; i < FIRST; i++) sums[i] -= weights->first[before][i];
    }
    memcpy(running, sums, sizeof sums);
    for (int i = 0; i < FIRST; i++) {
        int16_t sum = (int16_t)sums[i];
        sum = sum < 0 ? 0 : sum;
        units[i] = sum > CEILING ? CEILING : sum;
    }
    int64_t output = (int64_t)weights->last_bias * 1024;
    for (int unit = 0; unit < SECOND; unit++) {
        int32_t sum = 0;
        for (int i = 0; i < FIRST; i++) sum += units[i] * weights->second[unit][i];
        int64_t biased = (int64_t)sum + weights->second_biases[unit];
        output += (biased > 0 ? biased : 0) * weights->last[unit];
    }
    return output;
}

static PyObject *run_rows(const Py_buffer *packed, const Py_buffer *rows, Py_ssize_t count,
                          Py_ssize_t slots) {
    const Weights *weights = packed->buf;
    const uint16_t *row = rows->buf;
    Py_ssize_t inputs = (packed->len - (Py_ssize_t)sizeof *weights) / (2 * FIRST);
    if (inputs < 1 || count < 0 || slots < 1 || count > rows->len / 2 / slots)
        return PyErr_Format(PyExc_ValueError, "The weights or the rows are too short.");
    uint16_t highest = 0, sums[FIRST];
    for (Py_ssize_t i = 0; i < count * slots; i++) highest = row[i] > highest ? row[i] : highest;
    if (highest >= inputs) return PyErr_Format(PyExc_IndexError, "No input %d.", highest);

    memcpy(sums, weights->first[0], sizeof sums);
    PyObject *outputs = PyList_New(count);
    for (Py_ssize_t i = 0; outputs && i < count; i++, row += slots) {
        int64_t output = run_row(weights, row, i ? row - slots : NULL, slots, sums);
        PyObject *number = PyFloat_FromDouble((double)output / (1 << 30));
        if (number) PyList_SET_ITEM(outputs, i, number);
        else Py_CLEAR(outputs);
    }
    return outputs;
}

static PyObject *run(PyObject *module, PyObject *arguments) {
    Py_buffer packed, rows;
    Py_ssize_t count, slots;
    if (!PyArg_ParseTuple(arguments, "y*y*nn", &packed, &rows, &count, &slots)) return NULL;
    PyObject *outputs = run_rows(&packed, &rows, count, slots);
    PyBuffer_Release(&packed);
    PyBuffer_Release(&rows);
    return outputs;
}

static PyMethodDef methods[] = {{"run", run, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_kernel", NULL, 0, methods};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&module); }
