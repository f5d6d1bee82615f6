/* Runs a network of `inference.py` on a batch of rows. That module has the same sums in NumPy.
 *
 * The arithmetic is in whole numbers, so both give the same result on any machine. The loops have
 * fixed lengths, which lets a compiler turn them into vector code.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

/* The first layer is made of banks of units. The sums of one bank fit in the vector registers. */
enum { BANK = 64, MOST_BANKS = 4, SECOND = 32, CEILING = 4096 };

typedef struct {
    int16_t second[SECOND][BANK];
    /* Unsigned, so that sums may wrap. Input 0 stands for nothing, and holds the biases here. */
    uint16_t first[][BANK];
} Bank;

/* The banks follow it. */
typedef struct {
    int32_t inputs, banks, second_biases[SECOND], last[SECOND], last_bias;
} Head;

static Py_ssize_t bank_size(const Head *head) {
    return sizeof(Bank) + (Py_ssize_t)head->inputs * sizeof(uint16_t[BANK]);
}

static const Bank *bank_at(const Head *head, int index) {
    return (const Bank *)((const char *)(head + 1) + index * bank_size(head));
}

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
__attribute__((target_clones("avx2", "default")))
#endif
static void run_bank(const Bank *bank, const uint16_t *row, const uint16_t *previous,
                     Py_ssize_t slots, uint16_t *running, int64_t *second_sums) {
    uint16_t sums[BANK];
    int16_t units[BANK];
    memcpy(sums, running, sizeof sums);
    /* The rows of a batch are the options of one decision, so they differ in few slots. */
    for (Py_ssize_t slot = 0; slot < slots; slot++) {
        uint16_t now = row[slot], before = previous ? previous[slot] : 0;
        if (now == before) continue;
        if (now) for (int i = 0; i < BANK; i++) sums[i] += bank->first[now][i];
        if (before) for (int i = 0; i < BANK; i++) sums[i] -= bank->first[before][i];
    }
    memcpy(running, sums, sizeof sums);
    for (int i = 0; i < BANK; i++) {
        int16_t sum = (int16_t)sums[i];
        sum = sum < 0 ? 0 : sum;
        units[i] = sum > CEILING ? CEILING : sum;
    }
    for (int unit = 0; unit < SECOND; unit++) {
        int32_t sum = 0;
        for (int i = 0; i < BANK; i++) sum += units[i] * bank->second[unit][i];
        second_sums[unit] += sum;
    }
}

static int64_t run_row(const Head *head, const uint16_t *row, const uint16_t *previous,
                       Py_ssize_t slots, uint16_t running[][BANK]) {
    int64_t sums[SECOND], output = (int64_t)head->last_bias * 1024;
    for (int unit = 0; unit < SECOND; unit++) sums[unit] = head->second_biases[unit];
    for (int index = 0; index < head->banks; index++)
        run_bank(bank_at(head, index), row, previous, slots, running[index], sums);
    for (int unit = 0; unit < SECOND; unit++)
        output += (sums[unit] > 0 ? sums[unit] : 0) * head->last[unit];
    return output;
}

static PyObject *run_rows(const Py_buffer *packed, const Py_buffer *rows, Py_ssize_t count,
                          Py_ssize_t slots) {
    const Head *head = packed->buf;
    const uint16_t *row = rows->buf;
    Py_ssize_t room = packed->len - (Py_ssize_t)sizeof *head;
    if (room < 0 || head->inputs < 1 || head->banks > MOST_BANKS ||
        room < head->banks * bank_size(head) || count < 0 || slots < 1 ||
        count > rows->len / 2 / slots)
        return PyErr_Format(PyExc_ValueError, "The weights or the rows are too short.");
    uint16_t highest = 0, sums[MOST_BANKS][BANK];
    for (Py_ssize_t i = 0; i < count * slots; i++) highest = row[i] > highest ? row[i] : highest;
    if (highest >= head->inputs) return PyErr_Format(PyExc_IndexError, "No input %d.", highest);

    for (int index = 0; index < head->banks; index++)
        memcpy(sums[index], bank_at(head, index)->first[0], sizeof sums[0]);
    PyObject *outputs = PyList_New(count);
    for (Py_ssize_t i = 0; outputs && i < count; i++, row += slots) {
        int64_t output = run_row(head, row, i ? row - slots : NULL, slots, sums);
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
