#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Deem.Callbacks;
using Deem.Interop;

namespace Deem
{
    // Loading a model, and looking into it.
    public sealed unsafe partial class Reasoner
    {
        /// <summary>
        /// Loads a JSON file and those that it includes. A new path adds to the model, and a known one replaces its
        /// earlier self. Agents live on, and so do instances whose option and tree are the same. Not from a callback.
        /// </summary>
        /// <exception cref="DeemException">The model has faults, which it lists. The old model runs on.</exception>
        public void LoadFile(string path)
        {
            using var entry = new Entry(this);
            using var text = Utf8.Of(path, nameof(path));
            CheckLoad(entry, Native.deem_load_file(Handle, text.Bytes));
        }

        /// <summary>Loads JSON text, such as a TextAsset's, as <see cref="LoadFile"/> loads a file.</summary>
        /// <param name="name">Stands in for its path: in faults, for includes, and to load it again.</param>
        /// <param name="json">The model.</param>
        /// <exception cref="DeemException">The model has faults, which it lists. The old model runs on.</exception>
        public void LoadText(string name, string json)
        {
            using var entry = new Entry(this);
            using var path = Utf8.Of(name, nameof(name));
            using var text = Utf8.Counted(json, nameof(json));
            CheckLoad(entry, Native.deem_load_memory(Handle, path.Bytes, text.Bytes, text.Length));
        }

        /// <summary>Loads many sources as one, all or nothing, so that they may name each other in any order.</summary>
        /// <exception cref="DeemException">The model has faults, which it lists. The old model runs on.</exception>
        public void Load(params ModelSource[] sources)
        {
            using var entry = new Entry(this);
            var handles = new IntPtr[Require.NotNull(sources, nameof(sources)).Length];
            try
            {
                for (int i = 0; i < handles.Length; i++)
                {
                    handles[i] = (IntPtr)Require.NotNull(sources[i], nameof(sources)).Create(entry);
                }
            }
            catch
            {
                Array.ForEach(handles, handle => Native.deem_source_destroy((void*)handle));
                throw;
            }
            fixed (IntPtr* first = handles)
            {
                CheckLoad(entry, Native.deem_load_sources(Handle, (void**)first, (nuint)handles.Length));
            }
        }

        /// <summary>
        /// Loads the files whose bytes have changed, and says whether any had. A game that calls this about twice a
        /// second follows the edits of the studio or of a text editor.
        /// </summary>
        /// <exception cref="DeemException">An edit has faults. It throws once, and the old model runs on.</exception>
        public bool LoadChanges()
        {
            using var entry = new Entry(this);
            byte reloaded = 0;
            ErrorCode result = Native.deem_load_changes(Handle, &reloaded);
            if (result != ErrorCode.None || reloaded != 0)
            {
                CheckLoad(entry, result);
            }
            entry.RaiseThrown();
            return reloaded != 0;
        }

        /// <summary>Lists what loads but cannot be meant, such as an option that can never win.</summary>
        public IReadOnlyList<Fault> CheckModel()
        {
            using var entry = new Entry(this);
            entry.Check(Native.deem_model_check(Handle));
            return ListFaults();
        }

        /// <summary>Writes the linked model as one JSON object, for editors and debuggers.</summary>
        public string DescribeModel()
        {
            using var entry = new Entry(this);
            using var collector = new Collector();
            entry.Check(Native.deem_model_describe(Handle, Collector.WriteAddress, collector.User));
            return collector.Text;
        }

        /// <summary>The hash by which traces know the model, and by which two machines can compare theirs.</summary>
        public ulong GetModelHash()
        {
            using var entry = new Entry(this);
            return Native.deem_model_hash(Handle);
        }

        /// <summary>Puts a value through a named or stock curve, exactly as a decision would.</summary>
        public float EvaluateCurve(string curve, float x)
        {
            EvaluateCurve(curve, new Span<float>(&x, 1));
            return x;
        }

        /// <summary>Puts each value through a named or stock curve, in place.</summary>
        public void EvaluateCurve(string curve, Span<float> values)
        {
            using var entry = new Entry(this);
            using var name = Utf8.Of(curve, nameof(curve));
            fixed (float* first = &MemoryMarshal.GetReference(values))
            {
                entry.Check(Native.deem_curve_evaluate(Handle, name.Bytes, first, first, (nuint)values.Length));
            }
        }

        private void CheckLoad(in Entry entry, ErrorCode result)
        {
            Names.Clear();
            entry.RaiseThrown();
            if (result == ErrorCode.Model)
            {
                throw entry.Failure(result, ListFaults());
            }
            entry.Check(result);
        }

        private List<Fault> ListFaults()
        {
            var faults = new List<Fault>();
            for (deem_fault* fault; (fault = Native.deem_fault_at(Handle, (nuint)faults.Count)) != null;)
            {
                faults.Add(new Fault(fault));
            }
            return faults;
        }
    }
}
