"""Times VTK on an orbit and prints its frames as `pinhole bench` does.

It runs under the Python that has python3-vtk9. Its arguments are an OBJ file, the number of frames, and the report
that `pinhole bench` printed.
"""

import importlib
import json
import statistics
import sys
import time


def main() -> None:
    vtk = importlib.import_module("vtk")  # It has no type stubs.
    frames, report = int(sys.argv[2]), json.loads(sys.argv[3])
    lens = report["camera"]
    reader = vtk.vtkOBJReader()
    reader.SetFileName(sys.argv[1])
    normals = vtk.vtkPolyDataNormals()
    normals.SetInputConnection(reader.GetOutputPort())
    normals.SplittingOff()
    normals.ConsistencyOff()
    normals.Update()
    mapper = vtk.vtkPolyDataMapper()
    mapper.SetInputData(normals.GetOutput())
    mapper.StaticOn()
    actor = vtk.vtkActor()
    actor.SetMapper(mapper)
    paint = actor.GetProperty()
    paint.SetInterpolationToPhong()
    paint.SetSpecular(0.25)
    paint.SetSpecularPower(40)
    paint.SetBackfaceCulling(not report["two_sided"])
    renderer = vtk.vtkRenderer()
    renderer.AddActor(actor)
    camera = renderer.GetActiveCamera()
    camera.SetPosition(*lens["eye"])
    camera.SetFocalPoint(*lens["at"])
    camera.SetViewUp(*lens["up"])
    camera.SetViewAngle(lens["fovy"])
    window = vtk.vtkRenderWindow()
    window.SetOffScreenRendering(True)
    window.SetMultiSamples(0)
    window.SetSize(1280, 720)
    window.SwapBuffersOff()
    window.AddRenderer(renderer)
    times, cpu = [], []
    for _ in range(frames + 1):
        start, before = time.perf_counter(), time.process_time()
        renderer.ResetCameraClippingRange()
        window.Render()
        window.WaitForCompletion()
        times.append(time.perf_counter() - start)
        cpu.append(time.process_time() - before)
        camera.Azimuth(-360 / frames)
    print(json.dumps({"median": 1000 * statistics.median(times[1:]), "cpu": 1000 * statistics.median(cpu[1:])}))


if __name__ == "__main__":
    main()
