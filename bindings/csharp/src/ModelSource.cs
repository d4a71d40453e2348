#nullable enable
using Deem.Interop;

namespace Deem
{
    /// <summary>A file or a text, as one of several for <see cref="Reasoner.Load"/>.</summary>
    public sealed class ModelSource
    {
        private readonly string _name;
        private readonly string? _json;

        private ModelSource(string name, string? json) => (_name, _json) = (name, json);

        /// <summary>Stands for a file, as <see cref="Reasoner.LoadFile"/> takes it.</summary>
        public static ModelSource FromFile(string path) => new ModelSource(Require.NotNull(path, nameof(path)), null);

        /// <summary>Stands for a text, as <see cref="Reasoner.LoadText"/> takes it.</summary>
        public static ModelSource FromText(string name, string json) =>
            new ModelSource(Require.NotNull(name, nameof(name)), Require.NotNull(json, nameof(json)));

        internal unsafe void* Create(in Entry entry)
        {
            using var name = Utf8.Of(_name, "sources");
            using Utf8 text = _json is null ? default : Utf8.Counted(_json, "sources");
            void* source = _json is null
                ? Native.deem_source_from_file(entry.Handle, name.Bytes)
                : Native.deem_source_from_memory(entry.Handle, name.Bytes, text.Bytes, text.Length);
            entry.Check(source != null);
            return source;
        }
    }
}
