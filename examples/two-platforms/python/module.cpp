// The Python module `vectors_python`. Tensors are passed as device addresses.
#include <Python.h>

#include "vectors.h"

static PyObject* py_blocks_for(PyObject*, PyObject* arguments) {
  int count;
  return PyArg_ParseTuple(arguments, "i", &count) ? PyLong_FromLong(blocks_for(count)) : nullptr;
}

static PyObject* py_sum(PyObject*, PyObject* arguments) {
  unsigned long long values, total;
  int count;
  if (!PyArg_ParseTuple(arguments, "KiK", &values, &count, &total)) return nullptr;
  const cudaError_t status = sum(reinterpret_cast<float*>(values), count, reinterpret_cast<float*>(total), nullptr);
  if (status != cudaSuccess) return PyErr_Format(PyExc_RuntimeError, "%s", cudaGetErrorString(status));
  Py_RETURN_NONE;
}

static PyMethodDef methods[] = {{"blocks_for", py_blocks_for, METH_VARARGS}, {"sum", py_sum, METH_VARARGS}, {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "vectors_python", nullptr, -1, methods};

PyMODINIT_FUNC PyInit_vectors_python() { return PyModule_Create(&definition); }
